package dev.millrace.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

/**
 * Cases on one subject, written as data so that their coverage can be measured without an engine.
 */
abstract class Topic {
  /** One or more tests of one plan. */
  interface Case {
    Plan plan();

    Stream<DynamicTest> tests(Subject subject);
  }

  static final double NAN = Double.NaN;
  static final double INFINITY = Double.POSITIVE_INFINITY;

  private final List<Case> cases = new ArrayList<>();

  abstract void define();

  final List<Case> cases() {
    if (cases.isEmpty()) {
      define();
    }
    return cases;
  }

  final Stream<DynamicTest> tests(Subject subject) {
    return cases().stream().flatMap(each -> each.tests(subject));
  }

  /** A row, an array, a struct or a map's keys and values. */
  static List<@Nullable Object> of(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  /** The rows come in two batches, so that an engine has to bring them together. */
  static Frame table(String columns, List<?>... rows) {
    Schema schema = Schema.parse(columns);
    List<List<@Nullable Object>> values =
        Stream.of(rows).map(row -> Cells.row(row, schema.fields())).toList();
    int half = rows.length / 2;
    List<Batch> batches =
        List.of(
            Batch.of(schema, values.subList(0, half)),
            Batch.of(schema, values.subList(half, rows.length)));
    return Frame.of(
        "table",
        new Plan.Scan(new MemorySource("table", schema, batches)),
        plan -> {
          throw new IllegalStateException("A case is run by its subject");
        });
  }

  /** Starts cases of expressions, each with an expected value for each of these rows. */
  final ExpressionCases over(String columns, List<?>... rows) {
    List<?>[] numbered =
        IntStream.range(0, rows.length)
            .mapToObj(i -> Stream.<@Nullable Object>concat(Stream.of(i), rows[i].stream()).toList())
            .toArray(List<?>[]::new);
    ExpressionCases expressions =
        new ExpressionCases(table(ExpressionCases.POSITION + ": int, " + columns, numbered));
    cases.add(expressions);
    return expressions;
  }

  final void gives(String name, Frame query, String columns, List<?>... rows) {
    add(
        name,
        query,
        subject ->
            assertThat(actual(subject, query, columns))
                .containsExactlyInAnyOrderElementsOf(expected(query, rows)));
  }

  final void givesInOrder(String name, Frame query, String columns, List<?>... rows) {
    add(
        name,
        query,
        subject ->
            assertThat(actual(subject, query, columns))
                .containsExactlyElementsOf(expected(query, rows)));
  }

  /** The message must name the expression as it was written. */
  final void fails(Frame input, Expr expression, DataException.Kind kind) {
    fails(input, expression, kind, expression.toString());
  }

  final void fails(Frame input, Expr expression, DataException.Kind kind, String mention) {
    Frame query = input.select(expression);
    add(
        expression + " fails with " + kind,
        query,
        subject ->
            assertThatThrownBy(() -> subject.rows(query.plan()))
                .isInstanceOfSatisfying(
                    DataException.class, failure -> assertThat(failure.kind()).isEqualTo(kind))
                .hasMessageContaining(mention));
  }

  private void add(String name, Frame query, Consumer<Subject> check) {
    cases.add(new Query(name, query.plan(), check));
  }

  private record Query(String name, Plan plan, Consumer<Subject> check) implements Case {
    @Override
    public Stream<DynamicTest> tests(Subject subject) {
      return Stream.of(
          DynamicTest.dynamicTest(
              name,
              () -> {
                subject.assumeSupport(plan);
                try {
                  check.accept(subject);
                } catch (AssertionError | RuntimeException e) {
                  // Build tools show a dynamic test by its number alone.
                  throw new AssertionError(name + ": " + e.getMessage(), e);
                }
              }));
    }
  }

  private static List<String> actual(Subject subject, Frame query, String columns) {
    assertThat(query.schema()).isEqualTo(Schema.parse(columns));
    return subject.rows(query.plan()).stream().map(Cells::text).toList();
  }

  private static List<String> expected(Frame query, List<?>[] rows) {
    return Stream.of(rows).map(row -> Cells.text(Cells.row(row, query.schema().fields()))).toList();
  }
}
