package dev.millrace.api.optimize;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OptimizerTest {
  private record Table(String name, Schema schema, long rows) implements Source {
    @Override
    public long estimatedBytes() {
      return rows;
    }

    @Override
    public OptionalLong estimatedRows() {
      return OptionalLong.of(rows);
    }

    @Override
    public List<Split> splits(ScanRequest request) {
      return List.of();
    }
  }

  private static Frame table(String name, long rows, String columns) {
    return Frame.of(
        name,
        new Plan.Scan(new Table(name, Schema.parse(columns), rows)),
        plan -> BatchReader.of(List.of()));
  }

  private static Frame where(List<Frame> tables, List<Expr> conditions) {
    return tables.stream()
        .reduce(Frame::crossJoin)
        .orElseThrow()
        .filter(conditions.stream().reduce(Expr::and).orElseThrow());
  }

  private static String optimized(Frame frame) {
    Plan plan =
        Optimizer.optimize(
            frame.plan(), new Estimator(leaf -> Estimate.of(((Plan.Scan) leaf).source())));
    assertThat(plan.schema()).isEqualTo(frame.schema());
    return text(plan);
  }

  private static String text(Plan plan) {
    if (plan instanceof Plan.Join join) {
      return "{" + text(join.left()) + " * " + text(join.right()) + " on " + join.condition() + "}";
    }
    if (plan instanceof Plan.Filter filter) {
      return text(filter.input()) + "[" + filter.condition() + "]";
    }
    return plan instanceof Plan.Scan scan ? scan.source().name() : text(plan.inputs().get(0));
  }

  @Test
  void anAggregateComputesOnlyTheGroupsThatASmallFilteredTableWants() {
    Frame parts = table("parts", 100, "id: int, brand: int");
    Frame counts = table("lines", 10_000, "part: int").groupBy("part").count();
    Expr same = col("id").eq(col("part"));
    Frame few = parts.filter(col("brand").eq(7));
    assertThat(optimized(few.join(counts, JoinType.LEFT, same)))
        .isEqualTo(
            "{parts[(brand = 7)] * {lines * parts[(brand = 7)] on (part = id)} on (id = part)}");
    assertThat(optimized(few.join(counts, JoinType.FULL, same))).containsOnlyOnce("parts");
    assertThat(optimized(parts.join(counts, JoinType.LEFT, same))).containsOnlyOnce("parts");
  }

  @Test
  void theWantedGroupsMayComeThroughASemiJoin() {
    Frame few = table("parts", 100, "id: int, brand: int").filter(col("brand").eq(7));
    Frame stock =
        table("stock", 400, "item: int").join(few, JoinType.SEMI, col("item").eq(col("id")));
    Frame counts = table("lines", 10_000, "part: int").groupBy("part").count();
    assertThat(optimized(stock.join(counts, JoinType.LEFT, col("item").eq(col("part")))))
        .contains("{lines * parts[(brand = 7)] on (part = id)}");
  }

  @Test
  void twelveTablesGetOnePlanInWhateverOrderTheyAreWritten() {
    List<Frame> tables = new ArrayList<>();
    List<Expr> conditions = new ArrayList<>(List.of(col("id7").lt(5), col("left3").eq(1)));
    for (int i = 1; i <= 12; i++) {
      tables.add(
          table(
              "t" + i,
              1_000_000 / i / i,
              "id%d: int, left%d: int, right%d: int".formatted(i, i, i)));
      if (i > 1) {
        conditions.add(col("id" + i).eq(col((i % 2 == 0 ? "left" : "right") + i / 2)));
      }
    }
    Set<String> plans = new HashSet<>();
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      Collections.shuffle(tables, random);
      Collections.shuffle(conditions, random);
      plans.add(optimized(where(tables, conditions)));
    }
    assertThat(plans)
        .singleElement()
        .asString()
        .contains("t7[(id7 < 5)]", "t3[(left3 = 1)]")
        .doesNotContain("on true");
  }

  @Test
  void twoLargeTablesAreNotJoinedOnAKeyWithFewValues() {
    List<Frame> tables =
        List.of(
            table("customer", 150_000, "c: int, c_nation: int"),
                table("supplier", 10_000, "s: int, s_nation: int"),
            table("nation", 25, "n: int"), table("sale", 6_000_000, "buyer: int, seller: int"));
    List<Expr> conditions =
        List.of(
            col("c_nation").eq(col("s_nation")),
            col("s_nation").eq(col("n")),
            col("c").eq(col("buyer")),
            col("s").eq(col("seller")));
    assertThat(optimized(where(tables, conditions))).startsWith("{{sale * ");
  }

  @Test
  void aKeyThatCanFailJoinsWhatNothingElseConnectsAfterItsGuards() {
    List<Frame> tables =
        List.of(
            table("a", 100, "x: int, k: int"),
            table("b", 50, "text: string"),
            table("c", 10, "z: int"));
    List<Expr> conditions =
        List.of(
            col("x").plus(1).gt(0),
            col("x").eq(col("text").cast("int")),
            col("k").eq(col("z")),
            col("text").ne(""),
            col("k").multiply(2).gt(0));
    assertThat(optimized(where(tables, conditions)))
        .isEqualTo(
            "{{a * c on (k = z)}[((x + 1) > 0)] * b[(NOT (text = ''))] on (x = CAST(text AS INT))}[((k * 2) > 0)]");
  }

  @Test
  void constantsThatCannotFailDoNotHoldAFilterBack() {
    Frame joined =
        table("a", 100, "k: int, day: date, at: timestamp").join(table("b", 10, "k: int"), "k");
    assertThat(
            optimized(
                joined.filter(
                    col("day")
                        .lt(lit(LocalDate.of(1998, 12, 1)).minus(90))
                        .and(col("at").gt("1998-01-02 03:04:05")))))
        .isEqualTo(
            "{a[((day < DATE '1998-09-02') AND (at > 1998-01-02T03:04:05Z))] * b on (k = k)}");
    assertThat(optimized(joined.filter(col("k").lt(lit(Integer.MAX_VALUE).plus(1)))))
        .isEqualTo("{a * b on (k = k)}[(k < (2147483647 + 1))]");
  }
}
