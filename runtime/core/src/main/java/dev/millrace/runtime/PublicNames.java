package dev.millrace.runtime;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.secret.Secrets;
import java.util.List;

/** The names that pipelines declare, which are no secrets even if they contain one's value. */
final class PublicNames {
  private PublicNames() {}

  /** Returns the pipelines. */
  static List<PipelineDefinition> spare(List<PipelineDefinition> pipelines, Secrets secrets) {
    for (PipelineDefinition pipeline : pipelines) {
      secrets.spare(pipeline.name());
      for (TransformDefinition transform : pipeline.transforms()) {
        secrets.spare(transform.name());
        transform.inputs().forEach(input -> secrets.spare(input.name()));
        transform.datasets().forEach(dataset -> secrets.spare(dataset.alias()));
      }
    }
    return pipelines;
  }
}
