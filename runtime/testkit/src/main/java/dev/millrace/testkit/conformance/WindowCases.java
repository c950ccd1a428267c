package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.collectList;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.cumeDist;
import static dev.millrace.api.frame.Functions.denseRank;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.first;
import static dev.millrace.api.frame.Functions.lag;
import static dev.millrace.api.frame.Functions.last;
import static dev.millrace.api.frame.Functions.lead;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.min;
import static dev.millrace.api.frame.Functions.ntile;
import static dev.millrace.api.frame.Functions.percentRank;
import static dev.millrace.api.frame.Functions.rank;
import static dev.millrace.api.frame.Functions.rowNumber;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import java.util.List;

/** Functions over windows. */
final class WindowCases extends Topic {
  private static final Expr V = col("v");

  @Override
  void define() {
    WindowSpec group = Window.partitionBy("k");
    WindowSpec tied = group.orderBy("t");
    WindowSpec total = group.orderBy("t", ExpressionCases.POSITION);
    WindowSpec all = total.rowsBetween(Window.unboundedPreceding(), Window.unboundedFollowing());
    String columns = "k: string, t: int, v: int";
    List<?>[] rows = {
      of("a", null, 1), of("a", 1, 2), of("a", 1, null), of("a", 4, 8), of(null, 2, 16)
    };
    over(columns, rows)
        .expect(rank().over(tied), "int", 1, 2, 2, 4, 1)
        .expect(denseRank().over(tied), "int", 1, 2, 2, 3, 1)
        .expect(percentRank().over(tied), "double", 0, 1 / 3.0, 1 / 3.0, 1, 0)
        .expect(cumeDist().over(tied), "double", 0.25, 0.75, 0.75, 1, 1)
        .expect(count().over(tied), "long", 1, 3, 3, 4, 1)
        .expect(sum(V).over(tied.rangeBetween(-3, Window.currentRow())), "long", 1, 2, 2, 10, 16)
        .expect(sum(V).over(tied.rangeBetween(1, 3)), "long", 1, 8, 8, null, null)
        .expect(
            sum(V).over(group.orderBy(desc("t")).rangeBetween(-3, -1)), "long", 1, 8, 8, null, null)
        .expect(rank().over(Window.orderBy(col("t").descNullsFirst())), "int", 1, 4, 4, 2, 3)
        .expect(avg(V).over(group), "double", 11 / 3.0, 11 / 3.0, 11 / 3.0, 11 / 3.0, 16)
        .expect(countDistinct("t").over(group), "long", 2, 2, 2, 2, 1)
        .expect(max(V).over(), "int", 16, 16, 16, 16, 16);
    over(columns, rows)
        .expect(rowNumber().over(total), "int", 1, 2, 3, 4, 1)
        .expect(ntile(3).over(total), "int", 1, 1, 2, 3, 1)
        .expect(lag(V, 1).over(total), "int", null, 1, 2, null, null)
        .expect(lag("v", 1, -1).over(total), "int", -1, 1, 2, null, -1)
        .expect(lead(V, 2, V).over(total), "int", null, 8, null, 8, 16)
        .expect(sum(V).over(total.rowsBetween(-1, 1)), "long", 3, 3, 10, 8, 16)
        .expect(
            min(V).over(total.rowsBetween(1, Window.unboundedFollowing())),
            "int",
            2,
            8,
            8,
            null,
            null)
        .expect(count(V).over(total.rowsBetween(-2, -1)), "long", 0, 1, 2, 1, 0)
        .expect(
            collectList(V).over(total),
            "array<int>",
            of(1),
            of(1, 2),
            of(1, 2),
            of(1, 2, 8),
            of(16))
        .expect(first(V).over(total), "int", 1, 1, 1, 1, 16)
        .expect(last(V).over(all), "int", 8, 8, 8, 8, 16)
        .expect(last(V, true).over(total), "int", 1, 2, 2, 8, 16);
    over(
            "day: date, price: decimal(5,2)",
            of("2024-02-27", "0.10"),
            of("2024-02-29", "0.20"),
            of("2024-03-01", "1.15"))
        .expect(
            sum("price").over(Window.orderBy("day").rangeBetween(-2, 0)),
            "decimal(15,2)",
            "0.10",
            "0.30",
            "1.35")
        .expect(
            avg("price").over(Window.orderBy("price").rangeBetween(-1, 0)),
            "decimal(9,6)",
            "0.10",
            "0.15",
            "0.675");

    Frame table = table(columns, rows);
    gives(
        "a window in a filter",
        table.filter(V.eq(max(V).over(group))),
        columns,
        of("a", 4, 8),
        of(null, 2, 16));
    gives(
        "a window over aggregates",
        table.groupBy("k").agg(sum(V).minus(sum(sum(V)).over()).as("others")),
        "k: string, others: long",
        of("a", -16),
        of(null, -11));
    gives(
        "dropDuplicates keeps the first in order",
        table.dropDuplicates(List.of("k"), V.desc()),
        columns,
        of("a", 4, 8),
        of(null, 2, 16));
    gives(
        "dropDuplicates follows an earlier order",
        table.orderBy(V.desc()).select("v", "k").dropDuplicates("k"),
        "v: int, k: string",
        of(8, "a"),
        of(16, null));
    gives(
        "dropDuplicates breaks ties by the other columns",
        table.dropDuplicates("k"),
        columns,
        of("a", 1, 2),
        of(null, 2, 16));
  }
}
