package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.DataException.Kind.OVERFLOW;
import static dev.millrace.api.frame.Functions.abs;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.dateAdd;
import static dev.millrace.api.frame.Functions.elementAt;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.hex;
import static dev.millrace.api.frame.Functions.split;
import static dev.millrace.api.frame.Functions.timestampMicros;
import static dev.millrace.api.frame.Functions.toUtcTimestamp;
import static dev.millrace.api.frame.Functions.tryElementAt;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;

/** Corners in which random plans have shown engines to differ. */
final class EdgeCases extends Topic {
  private static final Expr X = col("x");
  private static final Expr N = col("n");

  @Override
  void define() {
    String nines = "9".repeat(38);
    String digits = "12345678901234567890.123456789012345678";
    over("x: decimal(38,0), n: decimal(38,18)", of(nines, "-" + digits))
        .expect(X.negate(), "decimal(38,0)", "-" + nines)
        .expect(abs(N), "decimal(38,18)", digits);
    over("x: boolean", of(true), of(false))
        .expect(X.tryCast("decimal(3,3)").ge(0), "boolean", null, true);
    over("x: decimal(38,38)", of("0." + nines))
        .expect(X.cast(Type.TIMESTAMP), "timestamp", "1970-01-01T00:00:01");
    over("x: array<int>, n: int", of(of(1), Integer.MIN_VALUE))
        .expect(tryElementAt(X, N).isNull(), "boolean", true);
    over("x: timestamp", of("9999-12-31T00:00:00.000001"))
        .expect(X.cast("decimal(18,6)"), "decimal(18,6)", "253402214400.000001");
    over("x: string, n: int", of("a,b", 2), of("a,b", null), of(null, 1))
        .expect(elementAt(split(X, ","), N), "string", "b", null, null)
        .expect(elementAt(split(X, ","), 1).isNull(), "boolean", false, false, true);
    over("x: string, n: binary", of("😀", "6180"))
        .expect(split(X, "x*"), "array<string>", of("?", "?", ""))
        .expect(hex(N.cast(Type.STRING)), "string", "61EFBFBD");
    gives(
        "rows that an offset skips cannot fail",
        table("x: long", of(Long.MIN_VALUE), of(5), of(6))
            .orderBy("x")
            .offset(1)
            .limit(1)
            .select(X.multiply(X).as("square")),
        "square: long",
        of(25));
    gives(
        "rows that an explode drops cannot fail in a semi join",
        table("x: string, n: array<int>", of("1", of(7)), of("one", of()))
            .select(X, explode(N).as("element"))
            .select(X.cast(Type.INT).as("id"), col("element"))
            .join(table("id: int", of(1)), JoinType.SEMI, "id"),
        "id: int, element: int",
        of(1, 7));
    gives(
        "a range reaches past the greatest long",
        table("x: long", of(Long.MAX_VALUE), of(Long.MAX_VALUE - 1))
            .select(X, count().over(Window.orderBy(X).rangeBetween(0, 3)).as("n")),
        "x: long, n: long",
        of(Long.MAX_VALUE, 1),
        of(Long.MAX_VALUE - 1, 2));
    fails(table("x: date", of("1900-01-01")), dateAdd(X, -Integer.MAX_VALUE), OVERFLOW, "date_add");
    fails(
        table("x: long", of(Long.MAX_VALUE)),
        toUtcTimestamp(timestampMicros(X), "-03:30"),
        OVERFLOW,
        "to_utc_timestamp");
  }
}
