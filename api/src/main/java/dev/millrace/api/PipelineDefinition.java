package dev.millrace.api;

import java.util.List;

/** An immutable pipeline: its name and transforms. */
public interface PipelineDefinition {
  String name();

  List<TransformDefinition> transforms();
}
