package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.concat;
import static dev.millrace.api.frame.Functions.greatest;
import static dev.millrace.api.frame.Functions.iff;
import static dev.millrace.api.frame.Functions.least;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.not;
import static dev.millrace.api.frame.Functions.nullif;
import static dev.millrace.api.frame.Functions.nvl;
import static dev.millrace.api.frame.Functions.raiseError;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;

/** Comparisons, three-valued logic and choices. */
final class LogicCases extends Topic {
  private static final Expr A = col("a");
  private static final Expr B = col("b");

  @Override
  void define() {
    over("n: int", of(1), of(-1), of((Object) null))
        .expect(nvl(col("n"), 0L), "long", 1, -1, 0)
        .expect(iff(col("n").gt(0), "up", "down"), "string", "up", "down", "down")
        .expect(
            when(col("n").gt(1), raiseError("too many")).otherwise(col("n")), "int", 1, -1, null);
    fails(
        table("n: int", of(2)),
        when(col("n").gt(1), raiseError(concat(lit("too many: "), col("n")))).otherwise(0),
        DataException.Kind.INVALID_ARGUMENT,
        "too many: 2");
    over(
            "a: boolean, b: boolean",
            of(true, null),
            of(false, null),
            of(null, null),
            of(true, false),
            of(null, true),
            of(null, false))
        .expect(A.and(B), "boolean", null, false, null, false, null, false)
        .expect(A.or(B), "boolean", true, null, null, true, true, null)
        .expect(not(A), "boolean", false, true, null, false, null, null)
        .expect(A.gt(B), "boolean", null, null, null, true, null, null);
    over("a: int, b: long", of(1, 2), of(2, 2), of(3, null), of(null, null))
        .expect(A.eq(B), "boolean", false, true, null, null)
        .expect(A.ne(B), "boolean", true, false, null, null)
        .expect(A.lt(B), "boolean", true, false, null, null)
        .expect(A.le(B), "boolean", true, true, null, null)
        .expect(A.gt(B), "boolean", false, false, null, null)
        .expect(A.ge(B), "boolean", false, true, null, null)
        .expect(A.eqNullSafe(B), "boolean", false, true, false, true)
        .expect(A.eq("2"), "boolean", false, true, false, null)
        .expect(A.between(2, 3), "boolean", false, true, true, null)
        .expect(A.isIn(1, 3), "boolean", true, false, true, null)
        .expect(A.isIn(1, null), "boolean", true, null, null, null)
        .expect(A.isIn(B, 3), "boolean", false, true, true, null)
        .expect(A.isIn(List.of()), "boolean", false, false, false, false)
        .expect(B.isNull(), "boolean", false, false, true, true)
        .expect(B.isNotNull(), "boolean", true, true, false, false)
        .expect(
            when(A.eq(1), "one").when(B.eq(2), "two").otherwise("other"),
            "string",
            "one",
            "two",
            "other",
            "other")
        .expect(when(A.gt(1), B), "long", null, 2, null, null)
        .expect(
            when(A.eq(1), 1).otherwise(new BigDecimal("0.5")),
            "decimal(11,1)",
            1,
            "0.5",
            "0.5",
            "0.5")
        .expect(coalesce(B, A, lit(0)), "long", 2, 2, 3, 0)
        .expect(nullif(A, 2), "int", 1, null, 3, null)
        .expect(greatest(A, B), "long", 2, 2, 3, null)
        .expect(least(A, B), "long", 1, 2, 3, null)
        .expect(lit(null), "null", null, null, null, null);
    over("a: double, b: double", of(NAN, NAN), of(NAN, INFINITY), of(0.0, -0.0), of(null, 1))
        .expect(A.eq(B), "boolean", true, false, true, null)
        .expect(A.gt(B), "boolean", false, true, false, null)
        .expect(A.isNaN(), "boolean", true, true, false, false)
        .expect(A.isNull(), "boolean", false, false, false, true)
        .expect(B.isIn(NAN, 1.0), "boolean", true, false, false, true)
        .expect(greatest(A, lit(INFINITY)), "double", NAN, NAN, INFINITY, INFINITY);
    over(
            "a: string, b: string, x: decimal(5,2), y: decimal(20,10), day: date",
            of("a", "B", "1.50", "1.5", "2024-01-31"),
            of("\uffff", "😀", "0.01", "0.0100000001", "2024-02-01"),
            of("", " ", null, 1, null))
        .expect(A.lt(B), "boolean", false, true, true)
        .expect(A.eq(""), "boolean", false, false, true)
        .expect(A.isNull(), "boolean", false, false, false)
        .expect(col("x").eq(col("y")), "boolean", true, false, null)
        .expect(col("x").gt(new BigDecimal("0.005")), "boolean", true, true, null)
        .expect(col("x").lt(100000), "boolean", true, true, null)
        .expect(col("day").ge("2024-02-01"), "boolean", false, true, null)
        .expect(col("day").lt(Instant.parse("2024-01-31T00:00:01Z")), "boolean", true, false, null);
    guards();
  }

  /** What a row does not need is not computed for it. */
  private void guards() {
    Expr ratio = A.divide(B);
    over("a: int, b: int, text: string", of(6, 3, "x"), of(1, 0, "5"))
        .expect(when(B.ne(0), ratio), "double", 2, null)
        .expect(B.ne(0).and(ratio.gt(1)), "boolean", true, false)
        .expect(B.ne(0).and(ratio.lt(1)), "boolean", false, false)
        .expect(B.eq(0).or(ratio.gt(5)), "boolean", false, true)
        .expect(coalesce(nullif(B, 0), col("text").cast(Type.INT)), "int", 3, 5);
    Frame values = table("id: int, text: string", of(1, "10"), of(2, "oops"), of(3, "30"));
    Frame good = table("id: int", of(1), of(3));
    Expr large = col("text").cast(Type.INT).gt(10);
    gives(
        "a filter guards the next",
        values.filter(col("id").ne(2)).filter(large),
        "id: int, text: string",
        of(3, "30"));
    gives(
        "a join guards a filter",
        values.join(good, "id").filter(large),
        "id: int, text: string",
        of(3, "30"));
    Frame marked = table("mark: int, text: string", of(1, "30"), of(null, "oops"));
    Expr isMarked = col("mark").isNotNull();
    gives(
        "a test for null guards another column",
        marked.filter(isMarked.and(large)).union(marked.filter(isMarked).filter(large)),
        "mark: int, text: string",
        of(1, "30"),
        of(1, "30"));
    Frame all = table("k: int", of(1), of(2), of(3));
    gives(
        "the last of several joins guards a filter",
        values
            .join(all, col("id").eq(col("k")))
            .join(good.toDF("g"), col("id").eq(col("g")))
            .filter(large)
            .select("id"),
        "id: int",
        of(3));
  }
}
