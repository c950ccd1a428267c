package dev.millrace.engine.local;

import com.google.auto.service.AutoService;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import java.util.Optional;

/** The engine for laptops and tests: it does everything in this JVM, and stores no dataset. */
@AutoService(EngineProvider.class)
public final class LocalEngineProvider implements EngineProvider {
  @Override
  public String name() {
    return "local";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Optional<String> frameType() {
    return Optional.of("tech.tablesaw.api.Table");
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.all().without(Capabilities.Feature.MATERIALIZE);
  }

  @Override
  public Engine<?> open(EngineRequest request) {
    return new LocalEngine(request);
  }
}
