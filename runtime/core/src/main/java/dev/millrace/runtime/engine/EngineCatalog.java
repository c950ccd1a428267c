package dev.millrace.runtime.engine;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.EngineProvider;
import java.util.List;

/**
 * The engines on a class path. A broken, duplicate or too-new one is diagnosed and does not stop
 * the others.
 */
@SuppressWarnings("DoNotCallSuggester")
public final class EngineCatalog {
  private EngineCatalog() {}

  public static EngineCatalog discover(ClassLoader classLoader) {
    throw new UnsupportedOperationException();
  }

  /** The usable engines, by name. */
  public List<EngineProvider> providers() {
    throw new UnsupportedOperationException();
  }

  /** Why each other engine cannot be used. */
  public List<String> problems() {
    throw new UnsupportedOperationException();
  }

  /**
   * Fails with a {@link MillraceException}, worded as planning words it, if the plan needs
   * something that the engine does not declare.
   */
  public static void requireSupport(EngineProvider engine, Plan plan) {}
}
