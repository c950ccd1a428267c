package dev.millrace.api.spi;

import java.util.Map;
import java.util.Optional;

/**
 * Describes an engine and opens it. Found by {@code ServiceLoader}; everything but {@link #open}
 * must be cheap and load none of the engine's own classes.
 */
public interface EngineProvider {
  /**
   * The version of this package's contracts. A provider returns this constant, which the compiler
   * copies into it.
   */
  int SPI_VERSION = 1;

  /** What users write after {@code --engine}. */
  String name();

  /**
   * Always {@code return SPI_VERSION;}, so that an older runtime can tell that this engine is too
   * new for it.
   */
  int spiVersion();

  /**
   * The class name of the engine's own frame type, if transforms may use it in their signatures.
   */
  default Optional<String> frameType() {
    return Optional.empty();
  }

  Capabilities capabilities();

  /**
   * Why the engine cannot start in this process, if it cannot. It is asked only when there is work
   * for it.
   */
  default Optional<String> obstacle() {
    return Optional.empty();
  }

  /**
   * The Hadoop file system settings, such as an S3 endpoint, that these engine settings imply. The
   * runtime reads sources and the warehouse with them.
   */
  default Map<String, String> fileSystemSettings(Map<String, String> settings) {
    return Map.of();
  }

  Engine<?> open(EngineRequest request);
}
