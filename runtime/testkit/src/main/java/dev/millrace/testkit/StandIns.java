package dev.millrace.testkit;

import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import java.util.Optional;
import java.util.Set;

/** Lets the rows that a test gives stand in for whatever an input of that name would read. */
final class StandIns {
  private final Set<DatasetName> given;

  StandIns(Set<DatasetName> given) {
    this.given = given;
  }

  /** The name by which a test knows an unstored output. */
  static String nameOf(TransformDefinition transform, OutputSpec output) {
    return transform.outputs().size() == 1
        ? transform.name()
        : transform.name() + "." + output.name();
  }

  PipelineDefinition applyTo(PipelineDefinition pipeline) {
    return pipeline.withEach(transform -> rebind(transform, pipeline));
  }

  /** Whether the test has given every output, so that the transform need not run. */
  boolean replace(TransformDefinition transform) {
    return !transform.outputs().isEmpty()
        && transform.outputs().stream().allMatch(output -> isGiven(transform, output));
  }

  private boolean isGiven(TransformDefinition transform, OutputSpec output) {
    return given.contains(
        output.store() == null
            ? new DatasetName(nameOf(transform, output))
            : output.store().dataset());
  }

  private TransformDefinition rebind(TransformDefinition transform, PipelineDefinition pipeline) {
    TransformBuilder builder = transform.toBuilder();
    for (InputSpec input : transform.inputs()) {
      standInFor(input.ref(), pipeline)
          .filter(name -> given.contains(new DatasetName(name)))
          .ifPresent(name -> builder.rebind(input.name(), new InputSpec.ByAlias(name)));
    }
    return builder.build();
  }

  private Optional<String> standInFor(InputSpec.Ref ref, PipelineDefinition pipeline) {
    if (ref instanceof InputSpec.ByName table) {
      return given.stream()
          .map(DatasetName::alias)
          .filter(name -> name.replace('.', '/').equalsIgnoreCase(table.alias()))
          .findFirst();
    }
    if (ref instanceof InputSpec.ByTransform from) {
      return pipeline.transforms().stream()
          .filter(producer -> producer.name().equals(from.transform()))
          .flatMap(
              producer ->
                  producer.outputs().stream()
                      .filter(
                          output ->
                              output.store() == null
                                  && (from.output() == null || output.name().equals(from.output())))
                      .map(output -> nameOf(producer, output)))
          .findFirst();
    }
    return ref instanceof InputSpec.ById byId ? Optional.of(byId.id()) : Optional.empty();
  }
}
