package dev.millrace.runtime;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Source;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;

/** Keeps one engine open for all the tests of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class OnEngine {
  private static final Map<String, String> BY_SPARKS_READER =
      Map.of("spark.millrace.smallRows", "0");

  public final Engine<?> engine;

  protected OnEngine(String name) {
    engine =
        ServiceLoader.load(EngineProvider.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(provider -> provider.name().equals(name))
            .findFirst()
            .orElseThrow()
            .open(
                new EngineRequest(
                    name.equals("spark") ? BY_SPARKS_READER : Map.of(),
                    Map.of(),
                    List.of(),
                    getClass().getClassLoader(),
                    List.of()));
  }

  @AfterAll
  protected void closeEngine() {
    engine.close();
  }

  protected List<List<Object>> scan(Source source) {
    return engine.rows(new Plan.Scan(source)).toRows();
  }
}
