package dev.millrace.examples.tpch.bench.pipeline;

import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.Pipeline;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;

/** Ten stored steps, each of which adds a column to the one before. */
public final class Chain {
  public static final int STEPS = 10;

  private Chain() {}

  @Pipeline(name = "chain")
  public static PipelineDefinition chain() {
    PipelineDefinition.Builder chain = PipelineDefinition.builder("chain");
    for (int step = 1; step <= STEPS; step++) {
      int factor = step;
      String input = step == 1 ? "input" : "step" + (step - 1);
      chain.add(
          TransformDefinition.builder("step" + step)
              .input(input)
              .output("step" + step)
              .compute(
                  arguments ->
                      arguments
                          .frame(input)
                          .withColumn("times" + factor, col("amount").multiply(factor))));
    }
    return chain.build();
  }
}
