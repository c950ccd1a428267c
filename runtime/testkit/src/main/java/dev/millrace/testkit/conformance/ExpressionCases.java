package dev.millrace.testkit.conformance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

/**
 * Many expressions over one table. They run as one query, since a query costs some engines far more
 * than a column.
 */
final class ExpressionCases implements Topic.Case {
  static final String POSITION = "position";

  private record Expectation(Expr expression, Type type, List<?> values) {}

  private final Frame table;
  private final List<Expectation> expectations = new ArrayList<>();

  ExpressionCases(Frame table) {
    this.table = table;
  }

  ExpressionCases expect(Expr expression, String type, @Nullable Object... values) {
    expectations.add(new Expectation(expression, Type.parse(type), Arrays.asList(values)));
    return this;
  }

  @Override
  public Plan plan() {
    return plan(expectations);
  }

  @Override
  public Stream<DynamicTest> tests(Subject subject) {
    List<Expectation> supported =
        expectations.stream().filter(each -> subject.supports(plan(List.of(each)))).toList();
    Map<Expectation, List<String>> together = new HashMap<>();
    RuntimeException failure = null;
    try {
      together.putAll(evaluate(subject, supported));
    } catch (RuntimeException e) {
      failure = e;
    }
    Stream<DynamicTest> each =
        expectations.stream()
            .map(
                one ->
                    DynamicTest.dynamicTest(
                        one.expression().toString(), () -> check(subject, one, together)));
    return failure == null ? each : Stream.concat(each, Stream.of(failed(failure)));
  }

  /** When the query of all fails, each expression runs alone, so that the one at fault shows. */
  private void check(Subject subject, Expectation one, Map<Expectation, List<String>> together) {
    Plan alone = plan(List.of(one));
    String name = one.expression().toString();
    subject.assumeSupport(alone);
    assertThat(alone.schema().type(1)).as("the type of %s", name).isEqualTo(one.type());
    assertThat((together.isEmpty() ? evaluate(subject, List.of(one)) : together).get(one))
        .as("%s", name)
        .isEqualTo(
            one.values().stream()
                .map(value -> Cells.text(Cells.value(value, one.type())))
                .toList());
  }

  private static DynamicTest failed(RuntimeException failure) {
    return DynamicTest.dynamicTest(
        "all of these in one query",
        () -> {
          throw failure;
        });
  }

  private Map<Expectation, List<String>> evaluate(Subject subject, List<Expectation> chosen) {
    if (chosen.isEmpty()) {
      return Map.of();
    }
    List<List<@Nullable Object>> rows = subject.rows(plan(chosen));
    rows.sort(Comparator.comparing(row -> (Integer) requireNonNull(row.get(0))));
    Map<Expectation, List<String>> columns = new HashMap<>();
    for (int i = 0; i < chosen.size(); i++) {
      int column = i + 1;
      columns.put(chosen.get(i), rows.stream().map(row -> Cells.text(row.get(column))).toList());
    }
    return columns;
  }

  private Plan plan(List<Expectation> chosen) {
    return table
        .select(
            Stream.concat(
                    Stream.of(Functions.col(POSITION)),
                    chosen.stream().map(Expectation::expression))
                .toList())
        .plan();
  }
}
