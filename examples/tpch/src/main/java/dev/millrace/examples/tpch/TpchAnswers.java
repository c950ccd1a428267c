package dev.millrace.examples.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares results with the answers that {@code io.trino.tpch} publishes for scale 0.01. */
public final class TpchAnswers {
  public static final double SCALE = 0.01;

  private TpchAnswers() {}

  /**
   * How the rows of a query such as {@code q01} differ from its answer, in order; empty if they
   * match.
   */
  public static List<String> differences(String query, Source result) {
    List<List<String>> expected = published(query);
    List<List<@Nullable Object>> rows = result.read().toRows();
    if (rows.size() != expected.size()) {
      return List.of(query + " has " + rows.size() + " rows, not " + expected.size());
    }
    return IntStream.range(0, rows.size())
        .filter(row -> !matches(result.schema(), rows.get(row), expected.get(row)))
        .mapToObj(
            row ->
                query + " row " + (row + 1) + " is " + rows.get(row) + ", not " + expected.get(row))
        .toList();
  }

  private static boolean matches(Schema schema, List<@Nullable Object> row, List<String> answer) {
    return row.size() == answer.size()
        && IntStream.range(0, row.size())
            .allMatch(i -> matches(schema.field(i).name(), row.get(i), answer.get(i)));
  }

  /**
   * Numbers match exactly, but for the answers' averages, which have two places, and their one
   * double.
   */
  private static boolean matches(String column, @Nullable Object value, String answer) {
    if (!(value instanceof BigDecimal number) || answer.equals("null")) {
      return String.valueOf(value).strip().equals(answer.strip());
    }
    BigDecimal wanted = new BigDecimal(answer);
    if (column.startsWith("avg_")) {
      return number.setScale(2, RoundingMode.HALF_UP).compareTo(wanted) == 0;
    }
    return number.compareTo(
            column.equals("promo_revenue")
                ? wanted.setScale(number.scale(), RoundingMode.HALF_UP)
                : wanted)
        == 0;
  }

  private static List<List<String>> published(String query) {
    String resource = "queries/q" + Integer.parseInt(query.substring(1)) + ".result";
    try (InputStream in = requireNonNull(TpchTable.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("--"))
          .map(line -> List.of(line.split("\\|")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
