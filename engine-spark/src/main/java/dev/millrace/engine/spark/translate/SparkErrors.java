package dev.millrace.engine.spark.translate;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;
import dev.millrace.engine.spark.value.SparkTypes;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.QueryContextType;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.jspecify.annotations.Nullable;

/** Turns Spark's errors about the data into the {@link DataException} that every engine raises. */
public final class SparkErrors {
  private SparkErrors() {}

  /**
   * A {@link MillraceException} among the causes, else a {@link DataException} for a known
   * condition, else {@code failure}.
   */
  public static RuntimeException translate(RuntimeException failure) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    for (Throwable cause : causes) {
      if (cause instanceof MillraceException ours) {
        return ours;
      }
    }
    for (Throwable cause : causes) {
      if (cause instanceof SparkThrowable spark) {
        DataException.Kind kind = kind(spark);
        if (kind != null) {
          return failed(kind, origin(spark), cause);
        }
      }
    }
    return failure;
  }

  /** An expression of this type that fails with the message. */
  static Expression raise(Expression message, Type type) {
    RaiseError untyped = new RaiseError(message);
    return new RaiseError(untyped.errorClass(), untyped.errorParms(), SparkTypes.toSpark(type));
  }

  /** The failure of one expression. Generated code calls this. */
  public static RuntimeException explain(RuntimeException failure, String expression) {
    if (failure instanceof SparkThrowable spark
        && "USER_RAISED_EXCEPTION".equals(spark.getCondition())) {
      return new DataException(
          DataException.Kind.INVALID_ARGUMENT,
          String.valueOf(spark.getMessageParameters().get("errorMessage")));
    }
    DataException.Kind kind = failure instanceof SparkThrowable spark ? kind(spark) : null;
    if (kind == null && failure instanceof ArithmeticException) {
      kind = DataException.Kind.OVERFLOW;
    }
    if (kind == null
        && (failure instanceof DateTimeException || failure instanceof IllegalArgumentException)) {
      kind = DataException.Kind.INVALID_ARGUMENT;
    }
    return kind == null ? failure : failed(kind, expression, failure);
  }

  private static DataException.@Nullable Kind kind(SparkThrowable failure) {
    return switch (String.valueOf(failure.getCondition()).replaceFirst("\\..*", "")) {
      case "DIVIDE_BY_ZERO", "REMAINDER_BY_ZERO" -> DataException.Kind.DIVISION_BY_ZERO;
      case "ARITHMETIC_OVERFLOW",
          "BINARY_ARITHMETIC_OVERFLOW",
          "CAST_OVERFLOW",
          "NUMERIC_VALUE_OUT_OF_RANGE",
          "NUMERIC_OUT_OF_SUPPORTED_RANGE",
          "DATETIME_OVERFLOW" ->
          DataException.Kind.OVERFLOW;
      case "CAST_INVALID_INPUT", "CANNOT_PARSE_TIMESTAMP" -> DataException.Kind.INVALID_CAST;
      case "INVALID_ARRAY_INDEX",
          "INVALID_ARRAY_INDEX_IN_ELEMENT_AT",
          "INVALID_INDEX_OF_ZERO",
          "NULL_MAP_KEY",
          "DUPLICATED_MAP_KEY",
          "COLLECTION_SIZE_LIMIT_EXCEEDED",
          "DATETIME_FIELD_OUT_OF_BOUNDS" ->
          DataException.Kind.INVALID_ARGUMENT;
      default -> null;
    };
  }

  /** Where a native transform wrote the expression. */
  private static String origin(SparkThrowable failure) {
    return Stream.of(failure.getQueryContext())
        .map(
            context ->
                context.contextType() == QueryContextType.SQL
                    ? context.fragment()
                    : context.fragment() + " at " + context.callSite())
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse("an expression");
  }

  private static DataException failed(DataException.Kind kind, String expression, Throwable cause) {
    String advice =
        switch (kind) {
          case OVERFLOW -> "Cast to a wider type first.";
          case DIVISION_BY_ZERO -> "Use tryDivide to get null instead.";
          case INVALID_CAST ->
              "Clean the value first, or use tryCast or tryToTimestamp to get null instead.";
          case INVALID_ARGUMENT, USER_FUNCTION ->
              "Filter out such rows, or guard the expression with when().";
        };
    return new DataException(
        kind, "Cannot compute " + expression + ": " + reason(cause) + ". " + advice, cause);
  }

  /**
   * Spark's words, less its code and its advice to turn ANSI mode off, which would have no effect
   * here.
   */
  private static String reason(Throwable cause) {
    return String.valueOf(cause.getMessage())
        .replaceFirst("^\\[[A-Z_.]+] ", "")
        .replaceFirst(
            "(?s)\\.? (Use |Correct the value|If necessary|Please |If you want|To return|SQLSTATE).*",
            "");
  }
}
