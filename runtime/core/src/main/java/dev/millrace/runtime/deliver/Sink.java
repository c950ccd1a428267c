package dev.millrace.runtime.deliver;

import dev.millrace.api.Arguments;
import dev.millrace.api.CodeText;
import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.sink.SinkSpec;
import java.util.List;
import java.util.Optional;

/**
 * A sink, as the work of a transform that reads its dataset and returns nothing. So it is selected,
 * ordered, drawn and recorded as any other, and only {@link Deliveries} treats it apart.
 */
public record Sink(String name, SinkSpec spec) implements Compute {
  /** The pipeline of a sink whose dataset no transform writes. */
  private static final String OWN_PIPELINE = "sinks";

  public static Optional<Sink> of(Step step) {
    return step.definition().compute() instanceof Sink sink ? Optional.of(sink) : Optional.empty();
  }

  /** The steps that are no sinks. */
  public static List<Step> others(List<Step> steps) {
    return steps.stream().filter(step -> of(step).isEmpty()).toList();
  }

  public DatasetName dataset() {
    return new DatasetName(spec.dataset());
  }

  @Override
  public Object apply(Arguments arguments) {
    throw new IllegalStateException("A sink is delivered, and never called");
  }

  /** This sink as a part of the pipeline that writes its dataset, and on the writer's engine. */
  PipelineDefinition declare(
      List<PipelineDefinition> pipelines, EngineCatalog engines, List<String> problems) {
    TransformBuilder node =
        TransformDefinition.builder(name)
            .description("Delivers " + dataset() + " to " + spec.place())
            .tags("sink")
            .noResult()
            .compute(new CodeText("sink", "", false), this);
    problems.forEach(node::problem);
    if (problems.isEmpty()) {
      node.input(dataset().alias());
    }
    for (PipelineDefinition pipeline : pipelines) {
      for (TransformDefinition writer : pipeline.transforms()) {
        if (writer.datasets().contains(dataset())) {
          writer
              .engine()
              .or(() -> engines.withFrameType(writer.frameType()).map(EngineProvider::name))
              .ifPresent(node::engine);
          return PipelineDefinition.builder(pipeline.name()).add(node).build();
        }
      }
    }
    return PipelineDefinition.builder(OWN_PIPELINE).add(node).build();
  }
}
