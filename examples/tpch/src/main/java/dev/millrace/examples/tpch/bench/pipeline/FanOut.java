package dev.millrace.examples.tpch.bench.pipeline;

import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.Pipeline;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;

/** Ten stored outputs side by side, each with a tenth of one input. */
public final class FanOut {
  public static final int PARTS = 10;

  private FanOut() {}

  @Pipeline(name = "fanout")
  public static PipelineDefinition fanOut() {
    PipelineDefinition.Builder fanOut = PipelineDefinition.builder("fanout");
    for (int part = 0; part < PARTS; part++) {
      int remainder = part;
      fanOut.add(
          TransformDefinition.builder("part" + part)
              .input("input")
              .output("part" + part)
              .compute(
                  arguments ->
                      arguments
                          .frame("input")
                          .filter(col("id").mod(PARTS).eq(remainder))
                          .withColumn("gross", col("amount").multiply(1.2))));
    }
    return fanOut.build();
  }
}
