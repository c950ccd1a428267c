package dev.millrace.api.frame;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.List;
import java.util.function.Supplier;

/** Frames that have a schema and are never evaluated. */
final class Frames {
  private Frames() {}

  static Frame input(String label, String columns) {
    return Frame.of(
        label,
        new Plan.Scan(new MemorySource(label, Schema.parse(columns), List.of())),
        plan -> {
          throw new AssertionError("Checking reads no data");
        });
  }

  static void assertRejected(Supplier<?> operation, String message) {
    assertThatThrownBy(operation::get).isInstanceOf(SchemaException.class).hasMessage(message);
  }
}
