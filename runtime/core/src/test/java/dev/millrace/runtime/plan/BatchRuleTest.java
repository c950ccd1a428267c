package dev.millrace.runtime.plan;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.lower;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.maxBy;
import static dev.millrace.api.frame.Functions.rowNumber;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.plan.BatchRule.Role;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchRuleTest extends BatchCases<Frame> {
  private final Frame added = rows(Role.ADDED, ORDERS);
  private final Frame current = rows(Role.WHOLE, ORDERS);
  private final Frame earlier = rows(Role.EARLIER, ORDERS);
  private final Frame names = rows(Role.WHOLE, NAMES);
  private final Frame addedNames = rows(Role.ADDED, NAMES);
  private final Expr rank = rowNumber().over(Window.partitionBy("k").orderBy(col("ts").desc()));

  @Override
  Frame frame(Plan plan) {
    return Frame.of("rows", plan, any -> BatchReader.of(List.of()));
  }

  @Override
  Plan plan(Frame frame) {
    return frame.plan();
  }

  private static Frame sums(Frame rows) {
    return rows.groupBy("k").agg(sum("v").as("v"), max("ts").as("ts"));
  }

  @Test
  void whatLooksAtSeveralAddedRowsIsRefused() {
    refused(APPEND, sums(added), BatchFault.AGGREGATE);
    refused(MERGE, sums(added), BatchFault.AGGREGATE);
    refused(MERGE, added.groupBy("k").agg(max("v")), BatchFault.AGGREGATE);
    refused(APPEND, added.distinct(), BatchFault.DISTINCT);
    refused(APPEND, added.dropDuplicates("k"), BatchFault.WINDOW);
    refused(
        MERGE,
        added.withColumn("v", sum("v").over(Window.partitionBy("k").orderBy("ts"))),
        BatchFault.WINDOW);
    refused(MERGE, added.limit(3), BatchFault.LIMIT);
    allowed(APPEND, added.filter(col("v").gt(0)).orderBy("v").union(added));
  }

  @Test
  void aKeyedModeMayThinOutABatchByItsKeysAlone() {
    allowed(MERGE, added.distinct());
    allowed(MERGE, added.dropDuplicates("k", "ts"));
    allowed(MERGE, added.withColumn("n", rank).filter(col("n").eq(1)));
    allowed(MERGE, added.groupBy("k").agg(max("ts"), maxBy(col("v"), col("ts"))));
    allowed(MERGE, added.dropDuplicates("k").withColumn("k", lower(col("k"))));
    allowed(MERGE, names.join(added.dropDuplicates("k"), JoinType.RIGHT, "k"));
    refused(MERGE, added.dropDuplicates("ts"), BatchFault.WINDOW);
    refused(MERGE, added.withColumn("n", rank), BatchFault.WINDOW);
    refused(MERGE, added.dropDuplicates("k").select(col("v").as("k")), BatchFault.WINDOW);
  }

  @Test
  void wholePartitionsMayBeSummarizedEachByItself() {
    allowed(PARTITIONS, sums(added));
    allowed(PARTITIONS, added.withColumn("n", rank));
    refused(PARTITIONS, added.groupBy("ts").agg(max("k").as("k")), BatchFault.AGGREGATE);
  }

  @Test
  void aJoinMayNotDependOnWhenRowsArrive() {
    refused(APPEND, added.join(addedNames, JoinType.LEFT, "k"), BatchFault.TWO_ADDED);
    refused(APPEND, added.join(names, "k"), BatchFault.UNMATCHED);
    refused(MERGE, names.join(added, "k"), BatchFault.UNMATCHED);
    refused(APPEND, added.join(names, JoinType.SEMI, "k"), BatchFault.UNMATCHED);
    refused(APPEND, names.join(added, JoinType.LEFT, "k"), BatchFault.SNAPSHOT_KEPT);
    refused(APPEND, added.join(names, JoinType.FULL, "k"), BatchFault.SNAPSHOT_KEPT);
    allowed(APPEND, added.join(names.distinct(), JoinType.LEFT, "k"));
    allowed(APPEND, added.join(names, JoinType.ANTI, "k"));
    allowed(
        APPEND,
        added.join(
            frame(
                new Plan.Scan(
                    MemorySource.ofRows("fixed", Schema.parse(NAMES), List.of(List.of("a", "b"))))),
            "k"));
  }

  @Test
  void aFilterCanMakeAnInnerJoinOfAnother() {
    Frame named = added.join(names, JoinType.LEFT, "k");

    refused(APPEND, named.filter(col("name").isNotNull()), BatchFault.UNMATCHED);
    refused(
        APPEND,
        named.withColumn("n", lower(col("name"))).filter(col("v").gt(0).and(col("n").eq("ada"))),
        BatchFault.UNMATCHED);
    refused(
        APPEND,
        added.crossJoin(names).filter(added.col("k").eq(names.col("k"))),
        BatchFault.UNMATCHED);
    allowed(APPEND, named.filter(col("name").isNull().or(col("name").ne("test"))));
    allowed(APPEND, named.filter(coalesce(col("name"), lit("")).ne("test").and(col("v").gt(0))));
    allowed(
        APPEND, added.crossJoin(current.agg(max("v").as("top"))).filter(col("v").lt(col("top"))));
  }

  @Test
  void aBatchMayChooseTheKeysToComputeAgain() {
    allowed(MERGE, sums(current.join(added, JoinType.SEMI, "k")));
    allowed(MERGE, sums(current.join(added.select("k").distinct(), "k")));
    refused(APPEND, sums(current.join(added, JoinType.SEMI, "k")), BatchFault.AGGREGATE);
  }

  @Test
  void rowsMayNotBeLostOrRepeatedByTheWrite() {
    refused(OVERWRITE, added, BatchFault.OVERWRITE);
    refused(OVERWRITE, added.except(earlier), BatchFault.OVERWRITE);
    refused(APPEND, added.union(current), BatchFault.UNION);
    refused(APPEND, current, BatchFault.NO_ADDED_ROWS);
    refused(APPEND, sums(added.union(earlier)), BatchFault.EARLIER_ROWS);
    allowed(OVERWRITE, sums(current));
  }

  @Test
  void aBatchMayBeCombinedWithEarlierRows() {
    allowed(APPEND, added.distinct().except(earlier));
    allowed(OVERWRITE, sums(sums(added).union(earlier)));
    allowed(MERGE, sums(added.union(earlier.join(added, JoinType.SEMI, "k"))));
    allowed(
        APPEND, added.join(names, "k").union(rows(Role.PREVIOUS, ORDERS).join(addedNames, "k")));
    allowed(APPEND, added.union(earlier).join(names, "k"));
    refused(
        OVERWRITE,
        sums(added.join(names, JoinType.SEMI, "k").union(earlier)),
        BatchFault.UNMATCHED);
  }
}
