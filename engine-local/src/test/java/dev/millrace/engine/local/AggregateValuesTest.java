package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Window;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregateValuesTest extends EngineFixture {
  @Test
  void negativeZeroIsZeroInKeysAndKeptElsewhere() {
    Frame zeros = frame("id: int, x: double", List.of(row(1, -0.0), row(2, 0.0)));

    assertThat(rows(zeros.select(col("x"), array(col("x"))).distinct()))
        .containsExactly(row(0.0, List.of(0.0)));
    assertThat(rows(zeros.select(collectList("x").over(Window.orderBy("id").rowsBetween(0, 0)))))
        .containsExactly(row(List.of(-0.0)), row(List.of(0.0)));
  }

  @Test
  void sumOverflowsOnlyIfItsResultDoes() {
    Frame longs =
        frame(
            "n: long",
            List.of(row(Long.MAX_VALUE), row(Long.MAX_VALUE), row(-Long.MAX_VALUE), row(-1L)));

    assertThat(rows(longs.agg(sum("n")))).containsExactly(row(Long.MAX_VALUE - 1));
    assertThatThrownBy(() -> rows(longs.filter(col("n").gt(0)).agg(sum("n"))))
        .isInstanceOfSatisfying(
            DataException.class,
            error -> assertThat(error.kind()).isEqualTo(DataException.Kind.OVERFLOW))
        .hasMessageContaining("sum(n) overflows: 18446744073709551614 does not fit long");
  }
}
