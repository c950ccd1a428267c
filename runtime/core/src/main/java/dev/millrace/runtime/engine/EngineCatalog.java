package dev.millrace.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.EngineProvider;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The engines on a class path. A broken, duplicate or too-new one is diagnosed and does not stop
 * the others.
 */
public final class EngineCatalog {
  private final SortedMap<String, EngineProvider> usable = new TreeMap<>();
  private final Map<String, String> unusable = new TreeMap<>();
  private final List<String> broken = new ArrayList<>();

  private EngineCatalog() {}

  public static EngineCatalog discover(ClassLoader classLoader) {
    EngineCatalog catalog = new EngineCatalog();
    Iterator<EngineProvider> found =
        ServiceLoader.load(EngineProvider.class, classLoader).iterator();
    while (true) {
      try {
        if (!found.hasNext()) {
          return catalog;
        }
        catalog.add(found.next());
      } catch (ServiceConfigurationError | LinkageError e) {
        String problem =
            "An engine cannot be loaded: " + causes(e) + ". Remove or rebuild its jar.";
        // The iterator moves past a broken entry where it can, and else fails alike for ever.
        if (catalog.broken.contains(problem)) {
          return catalog;
        }
        catalog.broken.add(problem);
      }
    }
  }

  private void add(EngineProvider provider) {
    try {
      String name = requireNonNull(provider.name(), "it has no name");
      if (provider.spiVersion() > EngineProvider.SPI_VERSION) {
        unusable.put(
            name,
            "The engine '%s' in %s was built for SPI version %d, and this Millrace has version %d."
                    .formatted(
                        name, home(provider), provider.spiVersion(), EngineProvider.SPI_VERSION)
                + " Upgrade Millrace, or use an older build of the engine.");
        return;
      }
      requireNonNull(provider.capabilities(), "it declares no capabilities");
      requireNonNull(provider.frameType(), "its frame type is null");
      EngineProvider other = usable.remove(name);
      if (other != null) {
        unusable.put(
            name,
            "Two engines are named '%s': %s and %s. Remove one."
                .formatted(name, home(other), home(provider)));
      } else if (!unusable.containsKey(name)) {
        usable.put(name, provider);
      }
    } catch (RuntimeException | LinkageError e) {
      broken.add(
          "The engine %s is broken: %s. Remove or rebuild its jar."
              .formatted(home(provider), causes(e)));
    }
  }

  private static String home(EngineProvider provider) {
    CodeSource source = provider.getClass().getProtectionDomain().getCodeSource();
    return provider.getClass().getName()
        + (source == null || source.getLocation() == null
            ? ""
            : " (" + source.getLocation().getPath() + ")");
  }

  private static String causes(Throwable failure) {
    String own =
        failure instanceof ServiceConfigurationError ? failure.getMessage() : failure.toString();
    return own + (failure.getCause() == null ? "" : ", caused by " + failure.getCause());
  }

  /** The usable engines, by name. */
  public List<EngineProvider> providers() {
    return List.copyOf(usable.values());
  }

  public Optional<EngineProvider> find(String name) {
    return Optional.ofNullable(usable.get(name));
  }

  /** The engine whose own frame type has this class name. */
  public Optional<EngineProvider> withFrameType(String type) {
    return usable.values().stream()
        .filter(provider -> provider.frameType().filter(type::equals).isPresent())
        .findFirst();
  }

  /** Why each other engine cannot be loaded, and why any of these cannot start. */
  public List<String> problems() {
    Stream<String> obstacles =
        usable.values().stream().flatMap(provider -> provider.obstacle().stream());
    return Stream.of(unusable.values().stream(), obstacles, broken.stream())
        .flatMap(each -> each)
        .toList();
  }

  /** Why {@link #find} gives nothing for this name, and the way out. */
  public String whyMissing(String name) {
    if (unusable.containsKey(name)) {
      return unusable.get(name);
    }
    String choice =
        usable.isEmpty()
            ? "."
            : ", or choose one that is there with --engine: "
                + String.join(", ", usable.keySet())
                + ".";
    return Stream.concat(
            Stream.of(
                "no engine '%s'%s. Put its jar on the class path or --engine-path%s"
                    .formatted(name, Names.hint(name, usable.keySet()), choice)),
            broken.stream())
        .collect(Collectors.joining("\n"));
  }

  /**
   * Fails with a {@link MillraceException}, worded as planning words it, if the plan needs
   * something that the engine does not declare.
   */
  public static void requireSupport(EngineProvider engine, Plan plan) {
    Set<String> lacking = Needs.unmetBy(engine.capabilities(), plan);
    if (!lacking.isEmpty()) {
      throw new MillraceException(
          "the engine '%s' does not support %s. Do without, or choose another engine with --engine."
              .formatted(engine.name(), String.join(", ", lacking)));
    }
  }
}
