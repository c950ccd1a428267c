package dev.millrace.examples.duckdb;

import com.google.auto.service.AutoService;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import java.util.Set;

/** Declares just what the translation has a rule for; the runtime refuses the rest. */
@AutoService(EngineProvider.class)
public final class DuckDbProvider implements EngineProvider {
  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Capabilities capabilities() {
    return new Capabilities(
            Set.of(Capabilities.Feature.WINDOWS),
            SqlTypes.KINDS,
            FunctionSql.RULES.keySet(),
            AggregateSql.FUNCTIONS)
        .withCastsWhere(CastSql::supports);
  }

  @Override
  public Engine<?> open(EngineRequest request) {
    return new DuckDbEngine(request.settings());
  }
}
