package dev.millrace.api.plan;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes calls as Spark names them, for default column names and for messages. */
public final class Notation {
  private Notation() {}

  /** A call whose arguments are already text. Casts are written by {@link #cast}. */
  public static String call(ScalarFunction function, List<String> arguments) {
    return switch (function) {
      case ADD -> infix("+", arguments);
      case SUBTRACT -> infix("-", arguments);
      case MULTIPLY -> infix("*", arguments);
      case DIVIDE -> infix("/", arguments);
      case REMAINDER -> infix("%", arguments);
      case EQ -> infix("=", arguments);
      case NE -> "(NOT " + infix("=", arguments) + ")";
      case LT -> infix("<", arguments);
      case LE -> infix("<=", arguments);
      case GT -> infix(">", arguments);
      case GE -> infix(">=", arguments);
      case EQ_NULL_SAFE -> infix("<=>", arguments);
      case AND, OR -> infix(function.name(), arguments);
      case NEGATE -> "(- " + arguments.get(0) + ")";
      case NOT -> "(NOT " + arguments.get(0) + ")";
      case IS_NULL -> "(" + arguments.get(0) + " IS NULL)";
      case IS_NOT_NULL -> "(" + arguments.get(0) + " IS NOT NULL)";
      case IN ->
          "(" + named(arguments.get(0) + " IN ", arguments.subList(1, arguments.size())) + ")";
      case LIKE -> String.join(" LIKE ", arguments);
      case CASE -> branches(arguments);
      case TRANSFORM, FILTER, EXISTS -> {
        String variables =
            arguments.size() == 3 ? arguments.get(2) : named("", arguments.subList(2, 4));
        yield named(
            name(function), List.of(arguments.get(0), variables + " -> " + arguments.get(1)));
      }
      default -> named(name(function), arguments);
    };
  }

  public static String cast(ScalarFunction function, String argument, Type type) {
    String target =
        type.kind().isNested() ? type.toString() : type.toString().toUpperCase(Locale.ROOT);
    return function + "(" + argument + " AS " + (type.equals(Type.LONG) ? "BIGINT" : target) + ")";
  }

  public static String named(String name, List<String> arguments) {
    return name + "(" + String.join(", ", arguments) + ")";
  }

  public static String aggregate(AggregateFunction function, List<String> arguments) {
    if (function == AggregateFunction.COUNT_DISTINCT) {
      return "count(DISTINCT " + String.join(", ", arguments) + ")";
    }
    return named(
        function.name().toLowerCase(Locale.ROOT), arguments.isEmpty() ? List.of("1") : arguments);
  }

  /** A Java value as {@link Type} lists them, with text in quotes. */
  public static String value(@Nullable Object value) {
    if (value instanceof String text) {
      return "'" + text.replace("'", "''") + "'";
    }
    if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
    }
    if (value instanceof LocalDate) {
      return "DATE '" + value + "'";
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? "NULL" : value.toString();
  }

  private static String name(ScalarFunction function) {
    return switch (function) {
      case IS_NAN,
          STARTS_WITH,
          ENDS_WITH,
          DAY_OF_MONTH,
          DAY_OF_WEEK,
          DAY_OF_YEAR,
          WEEK_OF_YEAR,
          DATE_DIFF ->
          function.name().toLowerCase(Locale.ROOT).replace("_", "");
      case FLOOR,
          CEIL,
          SQRT,
          EXP,
          LOG10,
          LOG2,
          SIGNUM,
          SIN,
          COS,
          TAN,
          ASIN,
          ACOS,
          ATAN,
          ATAN2,
          RLIKE ->
          function.name();
      case POW -> "POWER";
      case FROM_UTC_BY_COLUMN -> "from_utc_timestamp";
      case TO_UTC_BY_COLUMN -> "to_utc_timestamp";
      default -> function.name().toLowerCase(Locale.ROOT);
    };
  }

  private static String infix(String operator, List<String> arguments) {
    return "(" + String.join(" " + operator + " ", arguments) + ")";
  }

  private static String branches(List<String> arguments) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      text.append(" WHEN ").append(arguments.get(i)).append(" THEN ").append(arguments.get(i + 1));
    }
    if (arguments.size() % 2 == 1) {
      text.append(" ELSE ").append(arguments.get(arguments.size() - 1));
    }
    return text.append(" END").toString();
  }
}
