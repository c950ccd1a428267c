package dev.millrace.runtime;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Plans, runs and previews pipelines. Engines start when first needed, and stay open for later
 * calls until {@link #close}.
 */
@SuppressWarnings("DoNotCallSuggester")
public final class Millrace implements AutoCloseable {
  private Millrace() {}

  public static Builder builder() {
    return new Builder();
  }

  /** Checks the pipelines and says what a run would do. Opens no engine and writes nothing. */
  public Forecast plan(RunOptions options) {
    throw new UnsupportedOperationException();
  }

  /**
   * Runs what is not current. A transform's failure is in the result, and a {@link
   * PlanningException} means that nothing ran. Interrupting the thread cancels the run.
   */
  public RunResult run(RunOptions options) {
    throw new UnsupportedOperationException();
  }

  /**
   * Runs the graph with would-be datasets kept in memory. Commits nothing, changes no state and
   * fires no hook.
   */
  public RunResult preview(RunOptions options) {
    throw new UnsupportedOperationException();
  }

  public Datasets datasets() {
    throw new UnsupportedOperationException();
  }

  /** Opens sources and plain files as a run would. */
  public Sources sources() {
    throw new UnsupportedOperationException();
  }

  public EngineCatalog engines() {
    throw new UnsupportedOperationException();
  }

  /** The folder of the warehouse, or of the chosen branch. */
  public Location root() {
    throw new UnsupportedOperationException();
  }

  public Secrets secrets() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  /**
   * Collects what {@code millrace.yaml} and the command's flags would say. Texts may hold {@code
   * ${env:NAME}}.
   */
  public static final class Builder {
    private Builder() {}

    /** Adds annotated classes, of which one object is made for each run. */
    public Builder pipeline(Class<?>... annotated) {
      return this;
    }

    public Builder pipeline(PipelineDefinition definition) {
      return this;
    }

    /** Adds pipelines that are declared afresh for each run. */
    public Builder pipelines(Supplier<List<PipelineDefinition>> declare) {
      return this;
    }

    /** Where relative paths start; the working folder by default. */
    public Builder baseFolder(Path folder) {
      return this;
    }

    /** A path or a Hadoop URL; {@code warehouse} by default. */
    public Builder warehouse(String location) {
      return this;
    }

    /**
     * Holds datasets in memory instead of a warehouse, so that any engine can run, and {@link
     * Datasets#store} needs none.
     */
    public Builder inMemory() {
      return this;
    }

    public Builder branch(String name) {
      return this;
    }

    public Builder source(String alias, String path) {
      return this;
    }

    public Builder source(String alias, SourceSpec spec) {
      return this;
    }

    /**
     * Replaces a source's path and keeps its options, or stands in for a dataset whose producer is
     * not selected.
     */
    public Builder standIn(String alias, String path) {
      return this;
    }

    public Builder param(String name, String value) {
      return this;
    }

    /** The engine of transforms that are not pinned. */
    public Builder engine(String name) {
      return this;
    }

    public Builder engineSetting(String engine, String key, String value) {
      return this;
    }

    /** A Hadoop setting for sources and the warehouse. */
    public Builder fileSystemSetting(String key, String value) {
      return this;
    }

    /**
     * An object that stays the caller's: a {@code SparkSession} to run on, or anything for {@code
     * context.resource}.
     */
    public Builder resource(Object resource) {
      return this;
    }

    /**
     * The loader of engines and of the user's classes, and the user's jars and class folders behind
     * it.
     */
    public Builder classPath(ClassLoader loader, List<Path> entries) {
      return this;
    }

    /** Where secrets come from; the process's environment by default. */
    public Builder environment(Map<String, String> variables) {
      return this;
    }

    /** How long to wait for another writer; ten minutes by default. */
    public Builder lockPatience(Duration patience) {
      return this;
    }

    public Builder listener(RunListener listener) {
      return this;
    }

    public Millrace build() {
      return new Millrace();
    }
  }
}
