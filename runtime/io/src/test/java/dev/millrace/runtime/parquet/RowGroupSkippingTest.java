package dev.millrace.runtime.parquet;

import static dev.millrace.api.plan.ScalarFunction.AND;
import static dev.millrace.api.plan.ScalarFunction.EQ;
import static dev.millrace.api.plan.ScalarFunction.GE;
import static dev.millrace.api.plan.ScalarFunction.GT;
import static dev.millrace.api.plan.ScalarFunction.IN;
import static dev.millrace.api.plan.ScalarFunction.IS_NOT_NULL;
import static dev.millrace.api.plan.ScalarFunction.IS_NULL;
import static dev.millrace.api.plan.ScalarFunction.LE;
import static dev.millrace.api.plan.ScalarFunction.LT;
import static dev.millrace.api.plan.ScalarFunction.NE;
import static dev.millrace.api.plan.ScalarFunction.NOT;
import static dev.millrace.api.plan.ScalarFunction.OR;
import static dev.millrace.runtime.parquet.TestFile.scanned;
import static dev.millrace.runtime.parquet.TestFile.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowGroupSkippingTest {
  private static Source source;

  @BeforeAll
  static void writeRowGroupsOfTwo(@TempDir Path folder) throws IOException {
    source =
        TestFile.source(
            new TestFile(
                    "required int32 id; optional int64 n; optional double real; optional binary text (STRING); optional int64 at (TIMESTAMP(MILLIS,true));")
                .with(writer -> writer.withRowGroupRowCountLimit(2).withStatisticsTruncateLength(4))
                .row(1, 5L, 1.0, "aaaaa1", 1L)
                .row(2, 5L, Double.NaN, "aaaaa2", 2L)
                .row(3, null, 2.0, "\uFFFD", 3L)
                .row(4, 9L, 3.0, "😀", 4L)
                .row(5, null, null, null, null)
                .row(6, null, null, null, null)
                .writeTo(folder.resolve("a.parquet")));
  }

  @Test
  void comparisonsSkipRowGroupsOutsideTheirBounds() {
    assertThat(scanned(source, test(source, "id", EQ, 3))).containsExactly(3, 4);
    assertThat(scanned(source, test(source, "id", LT, 3))).containsExactly(1, 2);
    assertThat(scanned(source, test(source, "id", LE, 3))).containsExactly(1, 2, 3, 4);
    assertThat(scanned(source, test(source, "id", GT, 4))).containsExactly(5, 6);
    assertThat(scanned(source, test(source, "id", GE, 4))).containsExactly(3, 4, 5, 6);
    assertThat(scanned(source, test(source, "id", IN, 1, null, 6))).containsExactly(1, 2, 5, 6);
    assertThat(scanned(source, test(source, "n", NE, 5L))).containsExactly(3, 4);
  }

  @Test
  void nullTestsUseNullCounts() {
    assertThat(scanned(source, test(source, "n", IS_NULL))).containsExactly(3, 4, 5, 6);
    assertThat(scanned(source, test(source, "n", IS_NOT_NULL))).containsExactly(1, 2, 3, 4);
  }

  @Test
  void logicIsThreeValued() {
    Term five = test(source, "n", EQ, 5L);
    Term last = test(source, "id", EQ, 6);

    assertThat(scanned(source, logic(OR, five, last))).containsExactly(1, 2, 5, 6);
    assertThat(scanned(source, logic(AND, five, last))).isEmpty();
    assertThat(scanned(source, logic(NOT, five))).containsExactly(3, 4);
    assertThat(scanned(source, logic(NOT, logic(AND, five, last))))
        .containsExactly(1, 2, 3, 4, 5, 6);
    assertThat(scanned(source, logic(NOT, test(source, "n", IN, 5L, 6L)))).containsExactly(3, 4);
  }

  @Test
  void aWideningCastOnEitherSideStillSkips() {
    Term id =
        new Term.Call(ScalarFunction.CAST, List.of(Term.Column.of(source.schema(), 0)), Type.LONG);

    assertThat(scanned(source, logic(LT, new Term.Literal(4L, Type.LONG), id)))
        .containsExactly(5, 6);
  }

  @Test
  void nanIsAboveEveryBound() {
    assertThat(scanned(source, test(source, "real", GT, 100.0))).contains(2);
  }

  @Test
  void textIsOrderedByCodePointAndCutBoundsLoseNothing() {
    assertThat(scanned(source, test(source, "text", EQ, "aaaaa2"))).containsExactly(1, 2);
    assertThat(scanned(source, test(source, "text", GT, "\uFFFD"))).containsExactly(3, 4);
  }

  @Test
  void millisecondBoundsAreComparedAsInstants() {
    assertThat(scanned(source, test(source, "at", GT, Instant.EPOCH.plusNanos(2_001_000))))
        .containsExactly(3, 4);
  }

  private static Term logic(ScalarFunction function, Term... arguments) {
    return new Term.Call(function, List.of(arguments), Type.BOOLEAN);
  }
}
