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
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.plan.SourceQuarantines;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.SourceWatcher;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.MemoryStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final Runner runner;

  private Millrace(Settings settings) {
    this.settings = settings;
    this.workspace = new Workspace(settings);
    this.runner = new Runner(settings, workspace);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Checks the pipelines and says what a run would do. Opens no engine and writes nothing. */
  public Forecast plan(RunOptions options) {
    return runner.plan(options);
  }

  /**
   * Runs what is not current. A transform's failure is in the result, and a {@link
   * PlanningException} means that nothing ran. Interrupting the thread cancels the run.
   */
  public RunResult run(RunOptions options) {
    return runner.run(options, null);
  }

  /**
   * Judges a quarantine's rows again under today's checks, and moves those that now pass, in one
   * commit.
   */
  public RunResult release(DatasetName quarantine) {
    return runner.release(quarantine);
  }

  /**
   * Runs the graph with would-be datasets kept in memory. Commits nothing, changes no state and
   * fires no hook.
   */
  public RunResult preview(RunOptions options) {
    return runner.preview(options);
  }

  /**
   * Judges the checks on the stored rows and on the inputs as they are. Builds and writes nothing.
   */
  public RunResult check(RunOptions options) {
    return runner.check(options);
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
    return runner.lineage(options);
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
