package dev.millrace.examples.tpch.bench.pipeline;

import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.Emitter;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;

/** A generator that commits its input in ten batches. */
@Pipeline(name = "batches")
public final class Batches {
  @Transform
  public void batches(
      @Input("input") Frame rows,
      @Output(value = "batches", mode = WriteMode.APPEND) Emitter<Frame> batches) {
    for (int batch = 0; batch < 10; batch++) {
      batches.emit(rows.filter(col("id").mod(10).eq(batch)));
    }
  }
}
