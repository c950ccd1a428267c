package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.DataException.Kind.INVALID_ARGUMENT;
import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.arrayContains;
import static dev.millrace.api.frame.Functions.arrayDistinct;
import static dev.millrace.api.frame.Functions.arrayJoin;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.elementAt;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.explodeOuter;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.map;
import static dev.millrace.api.frame.Functions.mapKeys;
import static dev.millrace.api.frame.Functions.mapValues;
import static dev.millrace.api.frame.Functions.size;
import static dev.millrace.api.frame.Functions.sortArray;
import static dev.millrace.api.frame.Functions.struct;
import static dev.millrace.api.frame.Functions.tryElementAt;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Type;
import java.util.List;

/** Arrays, structs and maps. */
final class NestedCases extends Topic {
  private static final Expr LIST = col("list");
  private static final Expr PAIRS = col("pairs");
  private static final Expr N = col("n");

  @Override
  void define() {
    over("list: array<int>, n: int", of(of(3, null, 1), 1), of(of(), null), of(null, 2))
        .expect(LIST, "array<int>", of(3, null, 1), of(), null)
        .expect(size(LIST), "int", 3, 0, null)
        .expect(tryElementAt(LIST, -1), "int", 1, null, null)
        .expect(when(size(LIST).gt(0), elementAt(LIST, 1)), "int", 3, null, null)
        .expect(when(size(LIST).gt(0), LIST.getItem(N.plus(1))), "int", 1, null, null)
        .expect(arrayContains(LIST, 1), "boolean", true, false, null)
        .expect(arrayContains(LIST, 2L), "boolean", null, false, null)
        .expect(sortArray(LIST), "array<int>", of(null, 1, 3), of(), null)
        .expect(arrayDistinct(array(N, lit(1), N)), "array<int>", of(1), of(null, 1), of(2, 1))
        .expect(arrayJoin(LIST, "+"), "string", "3+1", "", null)
        .expect(array(N, lit(5L)), "array<long>", of(1, 5), of(null, 5), of(2, 5))
        .expect(LIST.gt(List.of(3)), "boolean", true, false, null)
        .expect(LIST.cast("array<string>"), "array<string>", of("3", null, "1"), of(), null)
        .expect(LIST.cast(Type.STRING), "string", "[3, null, 1]", "[]", null);
    over(
            "home: struct<city:string,zip:int>, n: int",
            of(of("Oslo", 150), 1),
            of(of(null, null), 2),
            of(null, null))
        .expect(col("home"), "struct<city:string,zip:int>", of("Oslo", 150), of(null, null), null)
        .expect(col("home.city"), "string", "Oslo", null, null)
        .expect(col("home").getField("ZIP"), "int", 150, null, null)
        .expect(col("home").isNull(), "boolean", false, false, true)
        .expect(
            struct(N, N.plus(1).alias("next")),
            "struct<n:int,next:int>",
            of(1, 2),
            of(2, 3),
            of(null, null));
    over(
            "pairs: map<string,int>, n: int",
            of(of("b", 1, "a", null), 1),
            of(of(), 2),
            of(null, null))
        .expect(PAIRS, "map<string,int>", of("b", 1, "a", null), of(), null)
        .expect(PAIRS.getItem("b"), "int", 1, null, null)
        .expect(size(PAIRS), "int", 2, 0, null)
        .expect(mapKeys(PAIRS), "array<string>", of("b", "a"), of(), null)
        .expect(mapValues(PAIRS), "array<int>", of(1, null), of(), null)
        .expect(map(lit("n"), N), "map<string,int>", of("n", 1), of("n", 2), of("n", null));

    Frame lists =
        table("id: int, list: array<string>", of(1, of("a", null)), of(2, of()), of(3, null));
    gives(
        "explode",
        lists.select(col("id"), explode(LIST)),
        "id: int, col: string",
        of(1, "a"),
        of(1, null));
    gives(
        "explodeOuter",
        lists.withColumn("list", explodeOuter(LIST)),
        "id: int, list: string",
        of(1, "a"),
        of(1, null),
        of(2, null),
        of(3, null));
    gives(
        "explode a map",
        table("pairs: map<string,int>", of(of("x", 1, "y", null))).select(explode(PAIRS)),
        "key: string, value: int",
        of("x", 1),
        of("y", null));
    gives(
        "nested values are keys",
        table(
                "k: struct<a:array<int>>",
                of(of(of(1))),
                of(of(of(1, 2))),
                of(of(of(1))),
                of((Object) null))
            .groupBy("k")
            .count(),
        "k: struct<a:array<int>>, count: long",
        of(of(of(1)), 2),
        of(of(of(1, 2)), 1),
        of(null, 1));

    Frame bad = table("list: array<int>, n: int, none: int", of(of(1), 2, null));
    fails(bad, elementAt(LIST, N), INVALID_ARGUMENT);
    fails(bad, map(N, lit(1), N, lit(2)), INVALID_ARGUMENT);
    fails(bad, map(col("none"), N), INVALID_ARGUMENT);
  }
}
