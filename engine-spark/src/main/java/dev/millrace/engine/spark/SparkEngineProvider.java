package dev.millrace.engine.spark;

import com.google.auto.service.AutoService;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.spark.session.GivenSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The engine {@code spark}. Loads no class of Spark's until it is opened. */
@AutoService(EngineProvider.class)
public final class SparkEngineProvider implements EngineProvider {
  private static final String HADOOP_PREFIX = "spark.hadoop.";

  @Override
  public Optional<String> obstacle() {
    return SparkVersion.mismatch();
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Optional<String> frameType() {
    return Optional.of("org.apache.spark.sql.Dataset");
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.all();
  }

  @Override
  public Map<String, String> fileSystemSettings(Map<String, String> settings) {
    Map<String, String> hadoop = new HashMap<>();
    GivenSettings.of(settings)
        .forEach(
            (key, value) -> {
              if (key.startsWith(HADOOP_PREFIX)) {
                hadoop.put(key.substring(HADOOP_PREFIX.length()), value);
              }
            });
    return Map.copyOf(hadoop);
  }

  @Override
  public Engine<?> open(EngineRequest request) {
    return SparkEngine.open(request);
  }
}
