package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.runtime.check.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where the predicate of a restatement applies. */
public final class Restatement {
  private Restatement() {}

  /** Fails unless it fits the columns of some output. The others go on as they would without it. */
  public static void requireFit(Expr predicate, Map<DatasetName, Schema> outputs) {
    List<String> problems = new ArrayList<>();
    outputs.forEach(
        (dataset, schema) -> {
          Frame none =
              Frame.of(
                  dataset.alias(), Frames.emptyPlan(schema), plan -> BatchReader.of(List.of()));
          if (!Frames.fits(predicate, none)) {
            problems.add("Cannot restate '" + dataset + "': " + Frames.misfit(predicate, none));
          }
        });
    if (!outputs.isEmpty() && problems.size() == outputs.size()) {
      throw new SchemaException(problems.get(0));
    }
  }
}
