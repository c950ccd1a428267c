package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.DataException.Kind.INVALID_CAST;
import static dev.millrace.api.frame.DataException.Kind.OVERFLOW;
import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Type;
import java.util.List;

/** Casts, and every type on its way through an engine. */
final class CastCases extends Topic {
  private static final Expr A = col("a");

  @Override
  void define() {
    unchanged(
        "a: boolean, b: byte, c: short, d: int, e: long, f: float, g: double",
        of(
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            Float.NaN,
            -0.0),
        of(false, 127, 32767, Integer.MAX_VALUE, Long.MAX_VALUE, 0.1f, -INFINITY),
        of(null, null, null, null, null, null, null));
    unchanged(
        "a: decimal(38,2), b: decimal(18,18), c: string, d: binary",
        of("-" + "9".repeat(36) + ".99", "0.000000000000000001", "", ""),
        of(0, 0, "😀\u0000'\"", "00ff"),
        of(null, null, null, null));
    unchanged(
        "a: date, b: timestamp, c: timestamp_ntz",
        of("0001-01-01", "1582-10-10T00:00:00.000001", "1969-12-31T23:59:59.999999"),
        of("9999-12-31", "9999-12-31T23:59:59.999999", "2024-03-31T02:30"),
        of(null, null, null));
    fromText();
    toText();
    over(
            "a: double, d: decimal(10,3), n: long, flag: boolean",
            of(1.9, "2.555", 100, true),
            of(-1.9, "-0.505", 0, false),
            of(null, null, null, null))
        .expect(A.cast(Type.INT), "int", 1, -1, null)
        .expect(A.cast(Type.FLOAT), "float", 1.9f, -1.9f, null)
        .expect(A.cast("decimal(3,0)"), "decimal(3,0)", 2, -2, null)
        .expect(col("d").cast(Type.decimal(10, 2)), "decimal(10,2)", "2.56", "-0.51", null)
        .expect(col("d").cast(Type.LONG), "long", 2, 0, null)
        .expect(col("d").cast(Type.DOUBLE), "double", 2.555, -0.505, null)
        .expect(col("n").cast(Type.BYTE), "byte", 100, 0, null)
        .expect(col("n").cast(Type.BOOLEAN), "boolean", true, false, null)
        .expect(
            col("n").cast(Type.TIMESTAMP),
            "timestamp",
            "1970-01-01T00:01:40",
            "1970-01-01T00:00",
            null)
        .expect(col("n").tryCast("decimal(2,0)"), "decimal(2,0)", null, 0, null)
        .expect(col("flag").cast(Type.INT), "int", 1, 0, null);
    Frame bad =
        table(
            "a: string, big: long, nan: double, day: string",
            of("1.5", 3_000_000_000L, NAN, "2023-02-29"));
    fails(bad, A.cast(Type.INT), INVALID_CAST);
    fails(bad, A.cast(Type.BOOLEAN), INVALID_CAST);
    fails(bad, col("day").cast(Type.DATE), INVALID_CAST);
    fails(bad, col("big").cast(Type.INT), OVERFLOW);
    fails(bad, col("big").cast(Type.decimal(5, 2)), OVERFLOW);
    fails(bad, col("nan").cast(Type.LONG), OVERFLOW);
  }

  private void unchanged(String columns, List<?>... rows) {
    gives("values of " + columns + " come back unchanged", table(columns, rows), columns, rows);
  }

  private void fromText() {
    over(
            "a: string",
            of(" 42 "),
            of("1.5"),
            of("1e3"),
            of(""),
            of("yes"),
            of("NaN"),
            of((Object) null))
        .expect(A.tryCast(Type.INT), "int", 42, null, null, null, null, null, null)
        .expect(A.tryCast(Type.DOUBLE), "double", 42, 1.5, 1000, null, null, NAN, null)
        .expect(A.tryCast(Type.decimal(4, 0)), "decimal(4,0)", 42, 2, 1000, null, null, null, null)
        .expect(A.tryCast(Type.BOOLEAN), "boolean", null, null, null, null, true, null, null)
        .expect(
            A.cast(Type.BINARY),
            "binary",
            "20343220",
            "312e35",
            "316533",
            "",
            "796573",
            "4e614e",
            null);
    over(
            "a: string",
            of("2024-02-29"),
            of("2024-3-1 10:20:30.1234567"),
            of("2024-01-01T00:30:00+02:00"),
            of("31/01/2024"))
        .expect(A.tryCast(Type.DATE), "date", "2024-02-29", "2024-03-01", "2024-01-01", null)
        .expect(
            A.tryCast(Type.TIMESTAMP),
            "timestamp",
            "2024-02-29T00:00",
            "2024-03-01T10:20:30.123456",
            "2023-12-31T22:30",
            null)
        .expect(
            A.tryCast(Type.TIMESTAMP_NTZ),
            "timestamp_ntz",
            "2024-02-29T00:00",
            "2024-03-01T10:20:30.123456",
            "2024-01-01T00:30",
            null);
  }

  private void toText() {
    over(
            "a: int, x: double, d: decimal(12,8), flag: boolean, day: date, at: timestamp, bytes: binary",
            of(-1, 1e7, "0.00000010", true, "2024-02-29", "2024-02-29T23:04:05.120", "c3a9"),
            of(0, 12, 5, false, "0001-01-01", "1969-12-31T23:59:59", ""),
            of(null, null, null, null, null, null, null))
        .expect(A.cast(Type.STRING), "string", "-1", "0", null)
        .expect(col("x").cast(Type.STRING), "string", "1.0E7", "12.0", null)
        .expect(col("d").cast(Type.STRING), "string", "0.00000010", "5.00000000", null)
        .expect(col("flag").cast(Type.STRING), "string", "true", "false", null)
        .expect(col("day").cast(Type.STRING), "string", "2024-02-29", "0001-01-01", null)
        .expect(
            col("at").cast(Type.STRING),
            "string",
            "2024-02-29 23:04:05.12",
            "1969-12-31 23:59:59",
            null)
        .expect(col("bytes").cast(Type.STRING), "string", "é", "", null)
        .expect(col("at").cast(Type.DATE), "date", "2024-02-29", "1969-12-31", null)
        .expect(
            col("at").cast(Type.TIMESTAMP_NTZ),
            "timestamp_ntz",
            "2024-02-29T23:04:05.120",
            "1969-12-31T23:59:59",
            null)
        .expect(
            col("day").cast(Type.TIMESTAMP),
            "timestamp",
            "2024-02-29T00:00",
            "0001-01-01T00:00",
            null);
  }
}
