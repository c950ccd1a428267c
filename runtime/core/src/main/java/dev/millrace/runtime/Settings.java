package dev.millrace.runtime;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.runtime.event.ListenerProvider;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.SourceWatcher;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.MemoryStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a {@link Millrace} was built with. Only its builder changes it. */
final class Settings {
  final List<Class<?>> classes = new ArrayList<>();
  final List<Supplier<List<PipelineDefinition>>> declarations = new ArrayList<>();
  final Map<String, SourceSpec> sources = new LinkedHashMap<>();
  final Map<String, SinkSpec> sinks = new LinkedHashMap<>();
  final Map<String, String> standIns = new LinkedHashMap<>();
  final Map<String, String> params = new LinkedHashMap<>();
  final Map<String, Map<String, String>> engineSettings = new HashMap<>();
  final Map<String, String> fileSystemSettings = new HashMap<>();
  final Set<String> projectParams = new HashSet<>();
  final List<Object> resources = new ArrayList<>();
  final List<ListenerProvider> listeners = new ArrayList<>();
  Path baseFolder = Path.of("").toAbsolutePath();
  String warehouse = "warehouse";
  boolean inMemory;
  boolean wholeProject = true;
  MemoryStore memory = new MemoryStore();
  UnaryOperator<DatasetStore> store = UnaryOperator.identity();
  @Nullable String command;
  @Nullable String branch;
  @Nullable String catalog;
  @Nullable String engine;
  ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
  List<Path> classPath = List.of();
  Map<String, String> environment = System.getenv();
  Duration lockPatience = Duration.ofMinutes(10);
  Clock clock = Clock.systemUTC();
  SourceWatcher sourceWatcher = SourceWatcher.NONE;

  /** The pipelines, with new objects of the annotated classes. */
  List<PipelineDefinition> declare() {
    List<PipelineDefinition> pipelines =
        new ArrayList<>(
            classes.isEmpty()
                ? List.of()
                : PipelineDefinition.declaredBy(classes.toArray(Class<?>[]::new)));
    declarations.forEach(declare -> pipelines.addAll(declare.get()));
    return pipelines;
  }

  /** The sources, with stand-ins in place of their paths. */
  Map<String, SourceSpec> effectiveSources() {
    Map<String, SourceSpec> effective = new LinkedHashMap<>(sources);
    standIns.forEach(
        (alias, path) ->
            effective.merge(
                alias, SourceSpec.of(path), (configured, unused) -> configured.at(path)));
    return effective;
  }
}
