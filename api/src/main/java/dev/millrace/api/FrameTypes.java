package dev.millrace.api;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.spi.EngineProvider;
import java.util.HashSet;
import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells frames from other values in a signature. Engines are asked only about foreign types. */
final class FrameTypes {
  private final @Nullable ClassLoader loader;
  private @Nullable Set<String> enginesOwn;

  FrameTypes(@Nullable ClassLoader loader) {
    this.loader = loader;
  }

  boolean contains(Class<?> type) {
    if (type == Frame.class || type.isRecord() || type.getClassLoader() == null) {
      return type == Frame.class;
    }
    if (enginesOwn == null) {
      enginesOwn = askEngines();
    }
    return enginesOwn.contains(type.getName());
  }

  private Set<String> askEngines() {
    Set<String> names = new HashSet<>();
    Iterator<EngineProvider> providers =
        ServiceLoader.load(EngineProvider.class, loader).iterator();
    Set<String> failures = new HashSet<>();
    while (true) {
      try {
        if (!providers.hasNext()) {
          return names;
        }
        providers.next().frameType().ifPresent(names::add);
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        // The runtime diagnoses a broken engine. The iterator moves past it, or fails alike again.
        if (!failures.add(e.toString())) {
          return names;
        }
      }
    }
  }
}
