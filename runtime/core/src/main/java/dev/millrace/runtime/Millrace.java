package dev.millrace.runtime;

import dev.millrace.api.DatasetName;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.event.ListenerProvider;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.plan.Graph;
import dev.millrace.runtime.plan.PlanRequest;
import dev.millrace.runtime.plan.PlanRequest.Purpose;
import dev.millrace.runtime.plan.Planner;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.run.Forecaster;
import dev.millrace.runtime.run.Pins;
import dev.millrace.runtime.run.RunContext;
import dev.millrace.runtime.run.Scheduler;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.store.MemoryStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Plans, runs and previews pipelines. Engines start when first needed, and stay open for later
 * calls until {@link #close}.
 *
 * <pre>{@code
 * try (Millrace millrace = Millrace.builder().pipeline(Shop.class).source("raw_orders", "data/orders").build()) {
 *   RunResult result = millrace.run(RunOptions.ALL);
 * }
 * }</pre>
 */
public final class Millrace implements AutoCloseable {
  private final Workspace workspace;
  private final Settings settings;

  private Millrace(Settings settings) {
    this.settings = settings;
    this.workspace = new Workspace(settings);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Checks the pipelines and says what a run would do. Opens no engine and writes nothing. */
  public Forecast plan(RunOptions options) {
    Pins pins = pins();
    Graph graph = resolve(options, runPurpose(), pins);
    List<Forecast.Entry> entries = forecast(graph, pins, options);
    return new Forecast(Planner.check(graph, step -> true), entries);
  }

  /**
   * Runs what is not current. A transform's failure is in the result, and a {@link
   * PlanningException} means that nothing ran. Interrupting the thread cancels the run.
   */
  public RunResult run(RunOptions options) {
    Pins planned = pins();
    Graph graph = resolve(options, runPurpose(), planned);
    Set<Step> due =
        forecast(graph, planned, options).stream()
            .filter(entry -> entry.action() != Forecast.Action.CURRENT)
            .map(Forecast.Entry::step)
            .collect(Collectors.toSet());
    RunPlan plan = Planner.check(graph, step -> due.contains(step) || !graph.problems().isEmpty());
    return workspace.exclusively(
        checkLock -> {
          // Another writer may have been at work since planning, so everything is looked at again.
          Pins pins = planned.over(workspace.warehouse);
          pins.releaseSources();
          return Scheduler.run(
              context(false, options, pins, checkLock), plan, settings.inMemory ? null : root());
        });
  }

  /**
   * Runs the graph with would-be datasets kept in memory. Commits nothing, changes no state and
   * fires no hook.
   */
  public RunResult preview(RunOptions options) {
    Pins planned = pins();
    RunPlan plan = Planner.check(resolve(options, Purpose.PREVIEW, planned), step -> true);
    Set<DatasetName> written =
        plan.steps().stream()
            .flatMap(step -> step.definition().datasets().stream())
            .collect(Collectors.toSet());
    return Scheduler.run(
        context(true, options, planned.over(workspace.warehouse.previewing(written)), () -> {}),
        plan,
        null);
  }

  /** Works out where rows and columns come from and go. Opens no engine and writes nothing. */
  public Lineage lineage(RunOptions options) {
    return Lineage.of(Planner.check(resolve(options, Purpose.DESCRIBE, pins()), step -> true));
  }

  public Datasets datasets() {
    return new StoredDatasets(workspace);
  }

  /** Opens sources and plain files as a run would. */
  public Sources sources() {
    return workspace.sources;
  }

  public EngineCatalog engines() {
    return workspace.catalog;
  }

  /** One of the {@link #engines}, started if need be. It stays open until {@link #close}. */
  public Engine<?> engine(EngineProvider provider) {
    return workspace.engines.get(provider);
  }

  /** The folder of the warehouse, or of the chosen branch. */
  public Location root() {
    return workspace.files.root();
  }

  public Secrets secrets() {
    return workspace.secrets;
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Pins pins() {
    return new Pins(workspace.sources, workspace.warehouse);
  }

  private Purpose runPurpose() {
    return settings.inMemory ? Purpose.RUN_IN_MEMORY : Purpose.RUN;
  }

  private Graph resolve(RunOptions options, Purpose purpose, Pins pins) {
    return Planner.resolve(
        new PlanRequest(
            PublicNames.spare(settings.declare(), workspace.secrets),
            options.pipeline(),
            purpose,
            options.select(),
            options.exclude(),
            options.engine(),
            settings.engine,
            settings.params,
            settings.projectParams,
            settings.effectiveSources(),
            settings.standIns.keySet(),
            workspace.catalog,
            new PinnedCatalog(pins)));
  }

  private List<Forecast.Entry> forecast(Graph graph, Pins pins, RunOptions options) {
    if (!graph.problems().isEmpty()) {
      return List.of();
    }
    // Keys cover the state of the user's objects, so they are taken before any transform is called.
    graph.steps().stream()
        .filter(step -> !step.definition().datasets().isEmpty())
        .forEach(Step::buildKey);
    return Forecaster.forecast(graph.steps(), pins, options.flags(), workspace.secrets);
  }

  private RunContext context(boolean preview, RunOptions options, Pins pins, Runnable checkLock) {
    return new RunContext(
        preview,
        options.flags(),
        pins,
        workspace.engines,
        workspace.events,
        workspace.secrets,
        settings.resources,
        settings.classLoader,
        checkLock);
  }

  /**
   * Collects what {@code millrace.yaml} and the command's flags would say. Texts may hold {@code
   * ${env:NAME}}. A builder builds once.
   */
  public static final class Builder {
    private @Nullable Settings settings = new Settings();

    private Builder() {}

    /** Adds annotated classes, of which one object is made for each run. */
    public Builder pipeline(Class<?>... annotated) {
      return set(to -> to.classes.addAll(List.of(annotated)));
    }

    public Builder pipeline(PipelineDefinition definition) {
      return pipelines(() -> List.of(definition));
    }

    /** Adds pipelines that are declared afresh for each run. */
    public Builder pipelines(Supplier<List<PipelineDefinition>> declare) {
      return set(to -> to.declarations.add(declare));
    }

    /** Where relative paths start; the working folder by default. */
    public Builder baseFolder(Path folder) {
      return set(to -> to.baseFolder = folder.toAbsolutePath());
    }

    /** A path or a Hadoop URL; {@code warehouse} by default. */
    public Builder warehouse(String location) {
      return set(to -> to.warehouse = location);
    }

    /** Holds datasets in memory instead of a warehouse, so that any engine can run them. */
    public Builder inMemory() {
      return set(to -> to.inMemory = true);
    }

    /** As {@link #inMemory()}, with datasets that outlive this runtime. */
    public Builder inMemory(MemoryStore datasets) {
      return inMemory().set(to -> to.memory = datasets);
    }

    public Builder branch(String name) {
      return set(to -> to.branch = name);
    }

    public Builder source(String alias, String path) {
      return source(alias, SourceSpec.of(path));
    }

    public Builder source(String alias, SourceSpec spec) {
      return set(to -> to.sources.put(alias, spec));
    }

    /**
     * Replaces a source's path and keeps its options, or stands in for a dataset whose producer is
     * not selected.
     */
    public Builder standIn(String alias, String path) {
      return set(to -> to.standIns.put(alias, path));
    }

    public Builder param(String name, String value) {
      return set(to -> to.params.put(name, value)).set(to -> to.projectParams.remove(name));
    }

    /** As {@link #param}, for a value that may be meant for a pipeline that is not loaded. */
    public Builder projectParam(String name, String value) {
      return param(name, value).set(to -> to.projectParams.add(name));
    }

    /** The engine of transforms that are not pinned. */
    public Builder engine(String name) {
      return set(to -> to.engine = name);
    }

    public Builder engineSetting(String engine, String key, String value) {
      return set(
          to ->
              to.engineSettings.computeIfAbsent(engine, unused -> new HashMap<>()).put(key, value));
    }

    /** A Hadoop setting for sources and the warehouse. */
    public Builder fileSystemSetting(String key, String value) {
      return set(to -> to.fileSystemSettings.put(key, value));
    }

    /**
     * An object that stays the caller's: a {@code SparkSession} to run on, or anything for {@code
     * context.resource}.
     */
    public Builder resource(Object resource) {
      return set(to -> to.resources.add(resource));
    }

    /**
     * The loader of engines and of the user's classes, and the user's jars and class folders behind
     * it.
     */
    public Builder classPath(ClassLoader loader, List<Path> entries) {
      return set(
          to -> {
            to.classLoader = loader;
            to.classPath = List.copyOf(entries);
          });
    }

    /** Where secrets come from; the process's environment by default. */
    public Builder environment(Map<String, String> variables) {
      return set(to -> to.environment = variables);
    }

    /** How long to wait for another writer; ten minutes by default. */
    public Builder lockPatience(Duration patience) {
      return set(to -> to.lockPatience = patience);
    }

    public Builder listener(RunListener listener) {
      return listenerFrom((baseFolder, secrets) -> listener);
    }

    /** Adds a listener that needs the project's folder or secrets, as OpenLineage's does. */
    public Builder listenerFrom(ListenerProvider provider) {
      return set(to -> to.listeners.add(provider));
    }

    public Millrace build() {
      Settings complete = open();
      settings = null;
      return new Millrace(complete);
    }

    private Builder set(Consumer<Settings> change) {
      change.accept(open());
      return this;
    }

    private Settings open() {
      if (settings == null) {
        throw new IllegalStateException(
            "This builder has already built. Start another with Millrace.builder().");
      }
      return settings;
    }
  }
}
