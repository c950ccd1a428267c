package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.source.SourceSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to plan.
 *
 * @param pipeline the one pipeline to plan, or null for all
 * @param onBranch whether the request is for a branch, which leaves the outside world alone
 * @param engine the engine given for this request, which pinned transforms must share
 * @param configuredEngine the project's engine, which only the unpinned take
 * @param projectParams names among {@code params} that the project sets for all its pipelines, some
 *     of which may not be in this request
 * @param standIns aliases among {@code sources} that were given for this request, and may stand in
 *     for a dataset whose producer is not selected
 */
public record PlanRequest(
    List<PipelineDefinition> pipelines,
    @Nullable String pipeline,
    Purpose purpose,
    boolean onBranch,
    List<String> select,
    List<String> exclude,
    @Nullable String engine,
    @Nullable String configuredEngine,
    Map<String, String> params,
    Set<String> projectParams,
    Map<String, SourceSpec> sources,
    Set<String> standIns,
    EngineCatalog engines,
    Catalog catalog) {

  /** Whether the request takes in the pipeline with this name. */
  boolean covers(String name) {
    return pipeline == null || pipeline.equals(name);
  }

  /** What the plan is for. */
  public enum Purpose {
    /** Stored outputs need an engine that materializes. */
    RUN,
    /** As a run, but datasets are held in memory, so any engine will do. */
    RUN_IN_MEMORY,
    /** Leaves out unselected {@code void} transforms that only cause effects. */
    PREVIEW,
    /** Nothing will run, so datasets need not be built nor parameters be given. */
    DESCRIBE
  }

  /** What exists outside the pipelines. */
  public interface Catalog {
    /** The datasets that are stored now. */
    List<DatasetName> datasets();

    boolean exists(DatasetName dataset);

    /** The dataset whose table has this id. */
    Optional<DatasetName> datasetWithId(String id);

    /** Why the dataset cannot be written, such as a folder that holds something else. */
    Optional<String> obstacle(DatasetName dataset);

    /**
     * The schema under which the step would read a source or stored dataset, unless it cannot be
     * read now. This may read data.
     */
    Optional<Schema> schema(Step reader, Binding binding);
  }
}
