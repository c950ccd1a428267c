package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds plans in loops, and checks their rows on both engines. */
final class LargePlans {
  static final int MANY = 1000;
  static final Expr N = col("n");
  static final Frame TWO_ROWS =
      table(Schema.parse("id: int, n: long"), List.of(List.of(1, 0L), List.of(2, 10L)));

  private LargePlans() {}

  static Frame table(Schema schema, List<? extends List<?>> rows) {
    return Frame.of(
        "table", new Plan.Scan(MemorySource.ofRows("table", schema, rows)), Engines.LOCAL);
  }

  /** Rows whose columns all hold 1, but for the last. */
  static Frame wide(@Nullable Long... lasts) {
    Schema schema =
        new Schema(IntStream.range(0, MANY).mapToObj(i -> new Field("c" + i, Type.LONG)).toList());
    return table(
        schema,
        Stream.of(lasts)
            .map(
                last ->
                    Stream.concat(Collections.nCopies(MANY - 1, 1L).stream(), Stream.of(last))
                        .toList())
            .toList());
  }

  static Stream<Expr> columns() {
    return IntStream.range(0, MANY).mapToObj(i -> col("c" + i));
  }

  static <T> T repeat(int times, T start, BiFunction<T, Integer, T> step) {
    T value = start;
    for (int i = 0; i < times; i++) {
      value = step.apply(value, i);
    }
    return value;
  }

  static void assertLastColumn(Frame frame, @Nullable Long... expected) {
    for (Evaluator engine : List.of(Engines.LOCAL, Engines.sparkAtScale(), Engines.spark(1))) {
      assertThat(
              engine.rows(frame.plan()).toRows().stream()
                  .map(row -> (Long) row.get(row.size() - 1)))
          .containsExactlyInAnyOrder(expected);
    }
  }
}
