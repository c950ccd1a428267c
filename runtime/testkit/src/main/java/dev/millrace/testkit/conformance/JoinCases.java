package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import java.util.List;

/** Joins of every kind. */
final class JoinCases extends Topic {
  private static final Frame LEFT =
      table("id: int, a: string", of(1, "a1"), of(null, "a0"), of(2, "a2"), of(1, "again"));
  private static final Frame RIGHT =
      table("id: long, b: string", of(1, "b1"), of(3, "b3"), of(null, "b0"));
  private static final String BOTH = "id: int, a: string, b: string";
  private static final String WIDE = "id: long, a: string, b: string";

  @Override
  void define() {
    List<?> one = of(1, "a1", "b1");
    List<?> again = of(1, "again", "b1");
    gives("null keys do not join", LEFT.join(RIGHT, "id"), BOTH, one, again);
    gives(
        "left",
        LEFT.join(RIGHT, JoinType.LEFT, "id"),
        BOTH,
        one,
        again,
        of(null, "a0", null),
        of(2, "a2", null));
    gives(
        "right",
        LEFT.join(RIGHT, JoinType.RIGHT, "id"),
        WIDE,
        one,
        again,
        of(3, null, "b3"),
        of(null, null, "b0"));
    gives(
        "full",
        LEFT.join(RIGHT, JoinType.FULL, "id"),
        WIDE,
        one,
        again,
        of(null, "a0", null),
        of(2, "a2", null),
        of(3, null, "b3"),
        of(null, null, "b0"));
    gives("semi", RIGHT.join(LEFT, JoinType.SEMI, "id"), "id: long, b: string", of(1, "b1"));
    gives(
        "anti",
        LEFT.join(RIGHT, JoinType.ANTI, "id"),
        "id: int, a: string",
        of(null, "a0"),
        of(2, "a2"));
    gives("cross", LEFT.crossJoin(RIGHT).agg(count().as("n")), "n: long", of(12));
    gives("no rows on one side", LEFT.join(table("id: int, b: string"), "id"), BOTH);
    gives(
        "the other side's key is still there by its frame",
        LEFT.join(RIGHT, JoinType.LEFT, "id").filter(RIGHT.col("id").isNull()).select("a"),
        "a: string",
        of("a0"),
        of("a2"));
    conditions();
  }

  private void conditions() {
    Expr left = LEFT.col("id");
    Expr right = RIGHT.col("id");
    gives(
        "null-safe, with both keys kept",
        LEFT.join(RIGHT, left.eqNullSafe(right)),
        "id: int, a: string, id: long, b: string",
        of(1, "a1", 1, "b1"),
        of(1, "again", 1, "b1"),
        of(null, "a0", null, "b0"));
    gives(
        "a condition decides matches, and not which outer rows stay",
        LEFT.join(RIGHT, JoinType.LEFT, left.eq(right).and(col("a").ne("again"))).select("a", "b"),
        "a: string, b: string",
        of("a1", "b1"),
        of("again", null),
        of("a0", null),
        of("a2", null));
    gives(
        "a full join with no equality",
        LEFT.join(RIGHT, JoinType.FULL, left.gt(right)).select("a", "b"),
        "a: string, b: string",
        of("a2", "b1"),
        of("a1", null),
        of("again", null),
        of("a0", null),
        of(null, "b3"),
        of(null, "b0"));
    gives(
        "a frame joins itself",
        LEFT.as("x").join(LEFT.as("y"), col("x.id").lt(col("y.id"))).select("x.a", "y.a"),
        "a: string, a: string",
        of("a1", "a2"),
        of("again", "a2"));
    Frame counts = LEFT.groupBy("id").count();
    gives(
        "a frame joins its own summary",
        LEFT.join(counts, left.eq(counts.col("id"))).select("a", "count"),
        "a: string, count: long",
        of("a1", 2),
        of("again", 2),
        of("a2", 1));
    gives(
        "NaN joins NaN, zeros join, and decimals join by value",
        table("x: double, d: decimal(5,1)", of(NAN, "1.5"), of(0.0, 2))
            .join(
                table("x: double, d: decimal(25,3)", of(NAN, "1.5"), of(-0.0, 2), of(0.0, "2.001")),
                "x",
                "d"),
        "x: double, d: decimal(5,1)",
        of(NAN, "1.5"),
        of(0.0, 2));
  }
}
