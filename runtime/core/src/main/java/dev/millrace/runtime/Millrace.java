package dev.millrace.runtime;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.runtime.decide.Request;
import dev.millrace.runtime.decide.StateRules;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.deliver.Deliveries;
import dev.millrace.runtime.deliver.Sink;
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
import dev.millrace.runtime.plan.Problem;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.SourceQuarantines;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.run.Forecaster;
import dev.millrace.runtime.run.PinnedData;
import dev.millrace.runtime.run.Release;
import dev.millrace.runtime.run.RunContext;
import dev.millrace.runtime.run.Scheduler;
import dev.millrace.runtime.run.StoredChecks;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.SourceWatcher;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.MemoryStore;
import dev.millrace.runtime.store.NamedStates;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
    PinnedData pins = pins();
    Graph graph = resolve(options, runPurpose(), pins);
    Optional<Forecaster> forecaster = forecast(graph, pins, request(options, null));
    RunPlan plan = Planner.check(graph, step -> true);
    Deliveries.checkKeys(plan);
    RunPlan called =
        new RunPlan(Sink.others(plan.steps()), plan.inputs(), plan.outputs(), plan.warnings());
    return workspace.deliveries(options).forecast(plan, forecaster.orElseThrow().over(called));
  }

  /**
   * Runs what is not current. A transform's failure is in the result, and a {@link
   * PlanningException} means that nothing ran. Interrupting the thread cancels the run.
   */
  public RunResult run(RunOptions options) {
    return run(options, null);
  }

  /**
   * Judges a quarantine's rows again under today's checks, and moves those that now pass, in one
   * commit.
   */
  public RunResult release(DatasetName quarantine) {
    for (Step step : resolve(RunOptions.ALL, Purpose.DESCRIBE, pins()).steps()) {
      if (step.definition().datasets().contains(quarantine)) {
        DatasetName releasable = Release.of(step, quarantine).quarantine();
        return run(RunOptions.ALL.inPipeline(step.pipeline()).selecting(step.name()), releasable);
      }
    }
    throw new MillraceException(
        "No check sends rows to '%s'. To release the rows of a check that was removed, put it back with a condition that they pass."
            .formatted(quarantine));
  }

  private RunResult run(RunOptions options, @Nullable DatasetName release) {
    workspace.recover();
    PinnedData planned = pins();
    Graph graph = resolve(options, runPurpose(), planned);
    Request request = request(options, release);
    Optional<Forecaster> forecaster = forecast(graph, planned, request);
    RunPlan plan =
        Planner.check(
            graph,
            step ->
                Sink.of(step).isEmpty() && forecaster.map(found -> found.isDue(step)).orElse(true));
    Deliveries.checkKeys(plan);
    return workspace.exclusively(
        checkLock -> {
          // Another writer may have been at work since planning, so everything is looked at again.
          PinnedData pins = planned.over(workspace.warehouse);
          pins.releaseSources();
          RunContext run = context(false, graph, request, pins, checkLock);
          return Scheduler.run(
              run,
              plan,
              settings.inMemory ? null : root(),
              Sink.others(plan.steps()),
              ended -> workspace.handOver(run, plan.steps(), options, ended));
        });
  }

  /**
   * Runs the graph with would-be datasets kept in memory. Commits nothing, changes no state and
   * fires no hook.
   */
  public RunResult preview(RunOptions options) {
    PinnedData planned = pins();
    Graph graph = resolve(options, Purpose.PREVIEW, planned);
    RunPlan plan = Planner.check(graph, step -> true);
    Set<DatasetName> written =
        plan.steps().stream()
            .flatMap(step -> step.definition().datasets().stream())
            .collect(Collectors.toSet());
    PinnedData pins = planned.over(workspace.warehouse.previewing(written));
    return Scheduler.run(
        context(true, graph, request(options, null), pins, () -> {}),
        plan,
        null,
        plan.steps(),
        ended -> ended);
  }

  /**
   * Judges the checks on the stored rows and on the inputs as they are. Builds and writes nothing.
   */
  public RunResult check(RunOptions options) {
    PinnedData pins = pins();
    Graph graph = resolve(options, Purpose.DESCRIBE, pins);
    RunPlan plan = Planner.check(graph, step -> false);
    return StoredChecks.judge(
        context(true, graph, request(options, null), pins, () -> {}), Sink.others(plan.steps()));
  }

  /** The datasets that the pipelines write. */
  public Set<DatasetName> declaredDatasets() {
    List<PipelineDefinition> pipelines = settings.declare();
    SourceQuarantines quarantines = new SourceQuarantines(settings.effectiveSources(), pipelines);
    return pipelines.stream()
        .flatMap(pipeline -> pipeline.transforms().stream())
        .flatMap(transform -> quarantines.addTo(transform).datasets().stream())
        .collect(Collectors.toSet());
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
    return workspace.root(settings.branch);
  }

  public Secrets secrets() {
    return workspace.secrets;
  }

  @Override
  public void close() {
    workspace.close();
  }

  private PinnedData pins() {
    return new PinnedData(workspace.sources, workspace.warehouse);
  }

  private Purpose runPurpose() {
    return settings.inMemory ? Purpose.RUN_IN_MEMORY : Purpose.RUN;
  }

  private Graph resolve(RunOptions options, Purpose purpose, PinnedData pins) {
    return Planner.resolve(
        new PlanRequest(
            PublicNames.spare(workspace.declare(purpose, options), workspace.secrets),
            options.pipeline(),
            purpose,
            settings.branch != null,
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

  private Request request(RunOptions options, @Nullable DatasetName release) {
    if ((options.keepRows() || options.restate() != null) && options.select().isEmpty()) {
      throw new PlanningException(
          "the run",
          List.of(
              Problem.of(
                  "--keep-rows and --restate need --select with the name of a transform or a dataset.")));
    }
    String command =
        settings.command != null
            ? settings.command
            : "millrace run"
                + (settings.branch == null ? "" : " --branch " + WayOn.quote(settings.branch));
    return new Request(
        options.force(),
        options.fullRefresh(),
        options.keepRows(),
        options.restate(),
        release,
        options.maintain(),
        command);
  }

  /** None for a graph with problems. */
  private Optional<Forecaster> forecast(Graph graph, PinnedData pins, Request request) {
    if (!graph.problems().isEmpty()) {
      return Optional.empty();
    }
    // Keys cover the state of the user's objects, so they are taken before any transform is called.
    List<Step> storing =
        graph.steps().stream().filter(step -> !step.definition().datasets().isEmpty()).toList();
    storing.forEach(Step::buildKey);
    Forecaster forecaster =
        new Forecaster(Sink.others(graph.steps()), pins, states(graph, request), workspace.secrets);
    storing.stream().filter(forecaster::isDue).forEach(Step::codeKey);
    return Optional.of(forecaster);
  }

  private StateRules states(Graph graph, Request request) {
    Set<String> declared =
        graph.request().pipelines().stream()
            .flatMap(
                pipeline ->
                    pipeline.transforms().stream()
                        .map(transform -> NamedStates.nameOf(pipeline.name(), transform.name())))
            .collect(Collectors.toSet());
    return new StateRules(workspace.warehouse, declared, request);
  }

  private RunContext context(
      boolean preview, Graph graph, Request request, PinnedData pins, Runnable checkLock) {
    return new RunContext(
        preview,
        settings.clock.instant(),
        settings.branch,
        states(graph, request),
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

    /** Delivers a dataset to a file or a database table in each run that finds it changed. */
    public Builder sink(String name, SinkSpec spec) {
      return set(to -> to.sinks.put(name, spec));
    }

    /** Registers each dataset in the Spark catalog of this name, such as {@code spark_catalog}. */
    public Builder catalog(String name) {
      return set(to -> to.catalog = name);
    }

    /** Says that the project has more pipelines than these, whose sinks are then left out. */
    public Builder partOfProject() {
      return set(to -> to.wholeProject = false);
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

    /** What frames, checks and {@code HISTORY} take for the time. It is read once for each run. */
    public Builder clock(Clock clock) {
      return set(to -> to.clock = clock);
    }

    public Builder listener(RunListener listener) {
      return listenerFrom((baseFolder, secrets) -> listener);
    }

    /** Adds a listener that needs the project's folder or secrets, as OpenLineage's does. */
    public Builder listenerFrom(ListenerProvider provider) {
      return set(to -> to.listeners.add(provider));
    }

    /**
     * How a user starts a run with these settings, such as {@code millrace run shop}, for messages.
     */
    public Builder runCommand(String command) {
      return set(to -> to.command = command);
    }

    /** Lets {@code millrace watch} see the sources that are opened. It is no API. */
    public Builder sourceWatcher(SourceWatcher watcher) {
      return set(to -> to.sourceWatcher = watcher);
    }

    /** Puts something between the runtime and its storage, as tests do to make it fail. */
    Builder store(UnaryOperator<DatasetStore> decorator) {
      return set(to -> to.store = decorator);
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
