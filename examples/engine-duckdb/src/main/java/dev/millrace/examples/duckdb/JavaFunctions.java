package dev.millrace.examples.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBScalarFunctionBuilder;

/** SQL functions from text to text, for what DuckDB does otherwise than Java and Spark. */
final class JavaFunctions {
  private JavaFunctions() {}

  static void register(Connection database) throws SQLException {
    define(database, "java_upper", texts -> texts[0].toUpperCase(Locale.ROOT));
    define(database, "java_lower", texts -> texts[0].toLowerCase(Locale.ROOT));
    define(database, "java_reverse", texts -> new StringBuilder(texts[0]).reverse().toString());
    define(database, "java_split", texts -> split(texts[0], texts[1]));
    define(database, "java_digits", texts -> Double.valueOf(texts[0]).toString());
    define(
        database,
        "java_round",
        texts -> round(new BigDecimal(texts[0]), texts[1], RoundingMode.valueOf(texts[2])));
    define(
        database,
        "java_arithmetic",
        texts -> round(compute(texts), texts[3], RoundingMode.HALF_UP));
  }

  /** The parts in hexadecimal, so that a comma can separate them. */
  private static String split(String text, String regex) {
    Stream<String> parts =
        regex.isEmpty()
            ? text.codePoints().mapToObj(Character::toString)
            : Stream.of(text.split(regex, -1));
    return parts
        .map(part -> HexFormat.of().formatHex(part.getBytes(UTF_8)))
        .collect(Collectors.joining(","));
  }

  private static String round(BigDecimal value, String scale, RoundingMode mode) {
    return value.setScale(Math.min(value.scale(), Integer.parseInt(scale)), mode).toPlainString();
  }

  private static BigDecimal compute(String[] texts) {
    BigDecimal left = new BigDecimal(texts[0]);
    BigDecimal right = new BigDecimal(texts[2]);
    return switch (texts[1]) {
      case "+" -> left.add(right);
      case "-" -> left.subtract(right);
      case "*" -> left.multiply(right);
      case "%" -> left.remainder(right);
      default -> left.divide(right, Integer.parseInt(texts[3]), RoundingMode.HALF_UP);
    };
  }

  private static void define(Connection database, String name, Function<String[], String> body)
      throws SQLException {
    try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction();
        DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR)) {
      function
          .withName(name)
          .withVarArgs(text)
          .withReturnType(text)
          .withVarArgsFunction(
              values ->
                  Arrays.asList(values).contains(null)
                      ? null
                      : body.apply(Arrays.copyOf(values, values.length, String[].class)))
          .register(database);
    }
  }
}
