package dev.millrace.testkit.differential;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a plan ended on one engine. */
sealed interface Outcome {
  /** The rows, and the column types of the batches that held them. */
  record Rows(List<List<@Nullable Object>> rows, Set<List<Type>> types) implements Outcome {
    @Override
    public String toString() {
      return rows.size() + " rows" + lines(rows);
    }
  }

  record Failed(DataException.Kind kind, String message) implements Outcome {}

  /** Any other exception, which is a fault and matches nothing. */
  record Crashed(RuntimeException cause) implements Outcome {}

  static Outcome of(Plan plan, Evaluator engine) {
    try {
      List<Batch> batches = engine.rows(plan).toList();
      return new Rows(
          BatchReader.of(batches).toRows(),
          batches.stream()
              .filter(batch -> batch.rows() > 0)
              .map(batch -> batch.columns().stream().map(Vector::type).toList())
              .collect(Collectors.toSet()));
    } catch (DataException failure) {
      return new Failed(failure.kind(), String.valueOf(failure.getMessage()));
    } catch (RuntimeException crash) {
      return new Crashed(crash);
    }
  }

  default String ending() {
    if (this instanceof Rows result) {
      return result.rows().isEmpty() ? "no rows" : "rows";
    }
    return this instanceof Failed failed ? failed.kind().name() : "crash";
  }

  default boolean matches(Outcome other, Case.Match match) {
    if (this instanceof Rows a && other instanceof Rows b) {
      return a.types().equals(b.types())
          && switch (match) {
            case ANY_ORDER -> sortedText(a).equals(sortedText(b));
            case SAME_ORDER -> text(a.rows()).equals(text(b.rows()));
            case ROUNDED -> areClose(a.rows(), b.rows());
          };
    }
    return this instanceof Failed a && other instanceof Failed b && a.kind() == b.kind();
  }

  static String lines(List<? extends List<?>> rows) {
    return rows.stream().map(row -> "\n    " + text(row)).collect(Collectors.joining());
  }

  private static List<String> sortedText(Rows result) {
    return result.rows().stream().map(Outcome::text).sorted().toList();
  }

  private static boolean areClose(@Nullable Object left, @Nullable Object right) {
    if (left instanceof List<?> a && right instanceof List<?> b && a.size() == b.size()) {
      return IntStream.range(0, a.size()).allMatch(i -> areClose(a.get(i), b.get(i)));
    }
    return text(left).equals(text(right))
        || (left instanceof Double a
            && right instanceof Double b
            && Math.abs(a - b) <= 1e-9 * Math.max(1, Math.min(Math.abs(a), Math.abs(b))));
  }

  /** Text that differs wherever two values of one type do. */
  static String text(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Outcome::text).collect(Collectors.joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return text(
          map.entrySet().stream()
              .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
              .toList());
    } else if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof String text) {
      return "'" + text.replace("'", "''") + "'";
    }
    // The two zeros are equal, so which of them stands for a group or a minimum is left open.
    return Objects.toString(value).equals("-0.0") ? "0.0" : Objects.toString(value);
  }
}
