package dev.millrace.sql;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.syntax.Types;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One statement of Spark's SQL tests, with the columns and rows that Spark gave. */
record RecordedQuery(String file, String text, String schema, String output) {
  private static final Pattern BLOCK =
      Pattern.compile(
          "-- !query\n(.*?)\n-- !query schema\n(.*?)\n-- !query output\n(.*?)\n?(?=\n\n-- !query\n|\\z)",
          Pattern.DOTALL);
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d{12,}(E-?\\d+)?");
  private static final MathContext DOUBLE_DIGITS = new MathContext(11);

  static List<RecordedQuery> read(String file, String content) {
    return BLOCK
        .matcher(content)
        .results()
        .map(block -> new RecordedQuery(file, block.group(1), block.group(2), block.group(3)))
        .toList();
  }

  boolean answered() {
    return !schema.equals("struct<>");
  }

  /** Whether Spark accepted the query and then failed on its data. */
  boolean failedOnRows() {
    return !answered()
        && output.matches(
            "(?s)org.apache.spark.Spark(Arithmetic|Runtime|NumberFormat|DateTime|ArrayIndexOutOfBounds)?Exception.*");
  }

  /** How the frame differs from Spark's answer, if it does. */
  Optional<String> difference(Frame frame) {
    Schema columns = frame.schema();
    // A name that is made from an expression is not compared.
    String shape =
        columns.fields().stream()
            .map(
                field ->
                    (field.name().matches("\\w+") ? Pattern.quote(field.name()) : ".*")
                        + Pattern.quote(":" + Types.name(field.type())))
            .collect(Collectors.joining(",", "struct<", ">"));
    if (!schema.matches("(?s)" + shape)) {
      return Optional.of("columns " + columns + ", not " + schema);
    }
    List<String> actual =
        lines(
            Engines.rows(frame).stream()
                .map(row -> SparkText.row(row, columns))
                .collect(Collectors.joining("\n")),
            columns);
    List<String> expected = lines(output, columns);
    List<Integer> keys = sortedBy(frame.plan());
    boolean same =
        actual.stream().sorted().toList().equals(expected.stream().sorted().toList())
            && cells(actual, keys).equals(cells(expected, keys));
    return same ? Optional.empty() : Optional.of("rows " + actual + ", not " + expected);
  }

  /** The order of a sum changes the last digits of a double. */
  private static List<String> lines(String text, Schema columns) {
    boolean doubles = columns.fields().stream().anyMatch(field -> field.type().equals(Type.DOUBLE));
    String rounded =
        !doubles
            ? text
            : FRACTION
                .matcher(text)
                .replaceAll(
                    number ->
                        Double.toString(
                            new BigDecimal(number.group()).round(DOUBLE_DIGITS).doubleValue()));
    return rounded.lines().map(String::stripTrailing).filter(line -> !line.isEmpty()).toList();
  }

  /** The leading sort keys that are among the result's columns. Rows that tie come in any order. */
  static List<Integer> sortedBy(Plan plan) {
    if (plan instanceof Plan.Sort sort) {
      return sort.keys().stream()
          .map(SortKey::term)
          .takeWhile(Term.Column.class::isInstance)
          .map(key -> ((Term.Column) key).index())
          .toList();
    } else if (plan instanceof Plan.Project project) {
      return sortedBy(project.input()).stream()
          .map(key -> project.terms().indexOf(Term.Column.of(project.input().schema(), key)))
          .takeWhile(position -> position >= 0)
          .toList();
    }
    return plan instanceof Plan.Limit limit ? sortedBy(limit.input()) : List.of();
  }

  private static List<List<String>> cells(List<String> lines, List<Integer> positions) {
    return lines.stream()
        .map(line -> line.split("\t", -1))
        .map(cells -> positions.stream().map(i -> i < cells.length ? cells[i] : "").toList())
        .toList();
  }

  @Override
  public String toString() {
    return file + ": " + text.replaceAll("\\s+", " ");
  }
}
