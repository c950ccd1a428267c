package dev.millrace.runtime;

import dev.millrace.api.MillraceException;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableCatalog;
import dev.millrace.runtime.deliver.Deliveries;
import dev.millrace.runtime.deliver.Sink;
import dev.millrace.runtime.deliver.Sinks;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.event.ListenerProvider;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.migration.MigratingStore;
import dev.millrace.runtime.plan.PlanRequest.Purpose;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.plan.Problem;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.publish.Describer;
import dev.millrace.runtime.publish.Publisher;
import dev.millrace.runtime.publish.Registrar;
import dev.millrace.runtime.run.Engines;
import dev.millrace.runtime.run.Events;
import dev.millrace.runtime.run.RunContext;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.sink.Targets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.Sha256;
import dev.millrace.runtime.storage.WriterLock;
import dev.millrace.runtime.store.Branches;
import dev.millrace.runtime.store.Committer;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.DeltaStore;
import dev.millrace.runtime.store.MemoryStore;
import dev.millrace.runtime.store.Warehouse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engines, sources and warehouse behind a {@link Millrace}. */
final class Workspace implements AutoCloseable {
  final Settings settings;
  final Secrets secrets;
  final EngineCatalog catalog;
  final Engines engines;
  final Sources sources;
  final Events events;
  final Branches branches;
  private final Location main;
  private final MemoryStore memory;
  final Warehouse warehouse;

  private final List<RunListener> listeners;

  Workspace(Settings settings) {
    this.settings = settings;
    this.memory = settings.memory;
    this.secrets = new Secrets(settings.environment);
    this.catalog = EngineCatalog.discover(settings.classLoader);
    Map<String, String> fileSystem = new HashMap<>();
    catalog
        .providers()
        .forEach(
            provider ->
                fileSystem.putAll(
                    secrets.expand(provider.fileSystemSettings(settingsOf(provider)))));
    fileSystem.putAll(secrets.expand(settings.fileSystemSettings));
    this.engines =
        new Engines(
            provider ->
                new EngineRequest(
                    secrets.expand(settingsOf(provider)),
                    fileSystem,
                    settings.resources,
                    settings.classLoader,
                    settings.classPath));
    this.sources =
        new Sources(
            settings.baseFolder,
            fileSystem,
            secrets,
            settings.classLoader,
            settings.sourceWatcher,
            this::tableCatalog);
    this.listeners =
        Stream.concat(
                ServiceLoader.load(ListenerProvider.class, settings.classLoader).stream()
                    .map(ServiceLoader.Provider::get),
                settings.listeners.stream())
            .map(provider -> provider.open(settings.baseFolder, secrets))
            .toList();
    this.events = new Events(listeners);
    this.main = Location.parse(secrets.expand(settings.warehouse), settings.baseFolder, fileSystem);
    DatasetStore store =
        settings.inMemory
            ? settings.store.apply(settings.memory)
            : new MigratingStore(settings.store.apply(new DeltaStore(main)));
    this.branches = new Branches(store);
    this.warehouse =
        settings.branch == null
            ? Warehouse.of(store)
            : Warehouse.of(store).branchedInto(branches.store(settings.branch));
  }

  /** The pipelines, with the sinks unless the request leaves the outside world alone. */
  List<PipelineDefinition> declare(Purpose purpose, RunOptions options) {
    List<PipelineDefinition> pipelines = settings.declare();
    if (purpose != Purpose.PREVIEW && !settings.inMemory && settings.branch == null) {
      return settings.sinks.isEmpty()
          ? pipelines
          : new Sinks(settings.sinks, targets(), warehouse, catalog)
              .addTo(pipelines, settings.sources, settings.wholeProject);
    }
    options.select().stream()
        .filter(settings.sinks::containsKey)
        .findFirst()
        .ifPresent(
            sink -> {
              throw new PlanningException(
                  "the run",
                  List.of(
                      Problem.of(
                          "'"
                              + sink
                              + "' is a sink, which never runs in a preview or on a branch.")));
            });
    return pipelines;
  }

  /** Describes, delivers and registers what the transforms have stored. Returns all results. */
  List<TransformResult> handOver(
      RunContext run, List<Step> steps, RunOptions options, List<TransformResult> ended) {
    if (settings.inMemory) {
      return ended;
    }
    Registrar registrar =
        settings.catalog == null || settings.branch != null
            ? null
            : new Registrar(
                settings.catalog,
                Sha256.of(settings.catalog + settings.engineSettings),
                this::tableCatalog,
                warehouse);
    Publisher publisher =
        new Publisher(
            run,
            Sink.others(steps),
            new Describer(warehouse, this::materializer, committer(run.checkLock())),
            registrar,
            options.force());
    List<TransformResult> results = new ArrayList<>(publisher.describe(ended));
    results.addAll(deliveries(options).run(run, steps, ended));
    return publisher.register(results);
  }

  private TableCatalog tableCatalog() {
    return materializingEngine()
        .catalog()
        .orElseThrow(
            () -> new MillraceException("This engine has no catalog. Use the spark engine."));
  }

  Deliveries deliveries(RunOptions options) {
    return new Deliveries(targets(), warehouse, secrets, options.force() || options.fullRefresh());
  }

  private Targets targets() {
    Map<String, SourceSpec> read = new HashMap<>(settings.sources);
    settings.standIns.forEach((alias, path) -> read.put("--source " + alias, SourceSpec.of(path)));
    return new Targets(main, sources, read, secrets, settings.classLoader);
  }

  /** The folder of the warehouse, or of a branch. */
  Location root(@Nullable String branch) {
    return branch == null ? main : main.resolve(Branches.folder(branch));
  }

  private Map<String, String> settingsOf(EngineProvider provider) {
    return settings.engineSettings.getOrDefault(provider.name(), Map.of());
  }

  /**
   * Does work as the only writer, once what earlier writers committed is applied. It is given a
   * check that it still is the only one.
   */
  <T> T exclusively(Function<Runnable, T> work) {
    return locked(
        settings.branch,
        checkLock -> {
          if (warehouse.store() instanceof MigratingStore store) {
            store.migrate();
          }
          committer(checkLock).recover();
          return work.apply(checkLock);
        });
  }

  /**
   * Applies what earlier writers committed, so that what is read next is what a writer would find.
   */
  void recover() {
    if (!warehouse.pending().isEmpty()) {
      exclusively(checkLock -> checkLock);
    }
  }

  <T> T locked(@Nullable String branch, Function<Runnable, T> work) {
    if (settings.inMemory) {
      synchronized (memory) {
        return work.apply(() -> {});
      }
    }
    Location root = root(branch);
    WriterLock lock =
        WriterLock.acquire(
            root,
            settings.lockPatience,
            holder ->
                events.emit(
                    new RunEvent.Notice("Waiting for another writer of " + root + ": " + holder)));
    try {
      return work.apply(lock::check);
    } finally {
      boolean interrupted = Thread.interrupted();
      lock.close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  Committer committer(Runnable checkLock) {
    return new Committer(warehouse, this::materializingEngine, checkLock);
  }

  Materializer materializer() {
    return warehouse.store().materializer(this::materializingEngine);
  }

  /** An engine that writes the warehouse's tables: the project's, if that one does. */
  Engine<?> materializingEngine() {
    return engines.get(
        catalog.providers().stream()
            .filter(
                provider ->
                    settings.inMemory
                        || provider.capabilities().has(Capabilities.Feature.MATERIALIZE))
            .min(Comparator.comparing(provider -> !provider.name().equals(settings.engine)))
            .orElseThrow(
                () ->
                    new MillraceException(
                        "No engine here writes Delta tables. Put millrace-engine-spark on the class path.")));
  }

  @Override
  public void close() {
    for (RunListener listener : listeners) {
      listener.finish().ifPresent(notice -> events.emit(new RunEvent.Notice(notice)));
    }
    engines.close();
  }
}
