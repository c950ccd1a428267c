package dev.millrace.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.runtime.engine.EngineCatalog;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** The engine under test. */
record Subject(EngineProvider provider, Engine<?> engine) {
  boolean supports(Plan plan) {
    return refusal(plan).isEmpty();
  }

  /** Ends the test as skipped if the plan is refused. */
  void assumeSupport(Plan plan) {
    refusal(plan)
        .ifPresent(
            message -> {
              assertThat(message)
                  .startsWith("the engine '" + provider.name() + "' does not support ");
              Assumptions.abort(message);
            });
  }

  List<List<@Nullable Object>> rows(Plan plan) {
    List<Batch> batches = engine.rows(plan).toList();
    for (Batch batch : batches) {
      assertThat(batch.columns().stream().map(Vector::type).toList())
          .as("the types of the vectors")
          .isEqualTo(plan.schema().fields().stream().map(Field::type).toList());
    }
    return BatchReader.of(batches).toRows();
  }

  private Optional<String> refusal(Plan plan) {
    try {
      EngineCatalog.requireSupport(provider, plan);
      return Optional.empty();
    } catch (MillraceException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
