package dev.millrace.examples.tpch.bench.pipeline;

import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Frame;

/** Stores {@code lineitem} as a partitioned table. */
@Pipeline(name = "load")
public final class Load {
  @Transform
  @Incremental
  @Output(value = "lineitem", partitionBy = "l_shipmode")
  public Frame lineitem(@Input("input") Frame added) {
    return added;
  }
}
