package dev.millrace.examples.duckdb;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.DataException;
import java.sql.SQLException;

/** Turns DuckDB's errors about the data into the kinds that every engine reports. */
final class SqlErrors {
  static final String DIVISION_BY_ZERO = "error('division by zero')";

  private SqlErrors() {}

  static MillraceException translate(SQLException failure, Query query) {
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    // DuckDB tells the value but not the expression, so every one that can fail is named.
    String subject = "Cannot compute " + String.join(" or ", query.risks()) + ": ";
    if (reason.equals("Invalid Input Error: division by zero")) {
      return new DataException(
          DataException.Kind.DIVISION_BY_ZERO,
          subject + "division by zero. Use tryDivide to get null instead.",
          failure);
    }
    // No declared cast reads a user's text, so a failed conversion is always one of range.
    if (reason.startsWith("Out of Range Error") || reason.startsWith("Conversion Error")) {
      return new DataException(
          DataException.Kind.OVERFLOW, subject + reason + ". Cast to a wider type first.", failure);
    }
    return new MillraceException("DuckDB failed: " + reason, failure);
  }
}
