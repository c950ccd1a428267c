package dev.millrace.engine.spark.tune;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Spark's settings for one query, chosen by the size of what it reads. A setting that the user has
 * given stays.
 *
 * @param isSmall whether the query runs as one task, with no shuffle and no broadcast
 */
public record QuerySettings(boolean isSmall, Map<String, String> settings) {
  public static final QuerySettings NONE = new QuerySettings(false, Map.of());

  private static final String PARTITIONS = "spark.sql.shuffle.partitions";
  private static final int SPARKS_PARTITIONS = 200;
  private static final long BYTES_PER_PARTITION = 32L << 20;
  private static final long BYTES_PER_SMALL_ROW = 256;
  private static final int GROWTH = 4;

  /** A task is serialized by recursion, through each of Spark's operators down to a shuffle. */
  private static final int MOST_OPERATORS_IN_A_TASK = 200;

  private static final int OPERATORS_TO_MOVE_ROWS = 6;

  private static final Map<String, String> ONE_TASK =
      Map.of(
          PARTITIONS,
          "1",
          "spark.sql.adaptive.enabled",
          "false",
          "spark.sql.autoBroadcastJoinThreshold",
          "-1",
          "spark.sql.constraintPropagation.enabled",
          "false",
          "spark.sql.codegen.wholeStage",
          "false",
          "spark.sql.codegen.factoryMode",
          "NO_CODEGEN",
          "spark.sql.maxSinglePartitionBytes",
          Long.toString(Long.MAX_VALUE));

  /** The number of rows up to which a table, or all that a query reads, counts as small. */
  public static long smallRows(SparkSession session) {
    String key = "spark.millrace.smallRows";
    String given = session.conf().get(key, "100000");
    try {
      return Long.parseLong(given.strip());
    } catch (NumberFormatException e) {
      throw new MillraceException(
          "%s must be a whole number, and is '%s'.".formatted(key, given), e);
    }
  }

  public static QuerySettings of(Plan plan, Sizes sizes, SparkSession session) {
    List<Plan> nodes = plan.nodes();
    if (session.sessionState().conf().contains(PARTITIONS)
        || nodes.stream().noneMatch(node -> movesRows(node) || node instanceof Plan.Union)) {
      return NONE;
    }
    double rows = 0;
    long bytes = 0;
    for (Plan node : nodes) {
      if (node instanceof Plan.Leaf leaf) {
        Optional<Sizes.Size> size = sizes.of(leaf);
        if (size.isEmpty()) {
          return NONE;
        }
        rows +=
            leaf instanceof Plan.Scan
                ? size.get().estimate().unfiltered()
                : size.get().estimate().rows();
        bytes += size.get().bytes();
      }
    }
    long smallRows = smallRows(session);
    boolean mayGrow = nodes.stream().anyMatch(node -> mayMultiply(node, sizes));
    // A user's function may be slow, however few the rows are.
    if (rows < (double) smallRows
        && bytes / BYTES_PER_SMALL_ROW < smallRows
        && !mayGrow
        && longestChain(nodes) <= MOST_OPERATORS_IN_A_TASK
        && nodes.stream().noneMatch(QuerySettings::callsLambda)) {
      return new QuerySettings(true, ONE_TASK);
    }
    long partitions =
        (mayGrow ? GROWTH : 1)
            * Math.max(session.sparkContext().defaultParallelism(), bytes / BYTES_PER_PARTITION);
    return partitions < SPARKS_PARTITIONS
        ? new QuerySettings(false, Map.of(PARTITIONS, Long.toString(partitions)))
        : NONE;
  }

  /** A session with these settings. */
  public SparkSession applyTo(SparkSession session) {
    if (settings.isEmpty()) {
      return session;
    }
    SparkSession own = session.cloneSession();
    settings.forEach(
        (key, value) -> {
          if (!own.sessionState().conf().contains(key)) {
            own.conf().set(key, value);
          }
        });
    return own;
  }

  private static boolean movesRows(Plan node) {
    return node instanceof Plan.Join
        || node instanceof Plan.Aggregate
        || node instanceof Plan.Window
        || node instanceof Plan.Sort;
  }

  /** About how many of Spark's operators follow one another. */
  private static int longestChain(List<Plan> nodes) {
    IdentityHashMap<Plan, Integer> lengths = new IdentityHashMap<>();
    for (Plan node : nodes) {
      int below =
          node.inputs().stream()
              .mapToInt(input -> requireNonNull(lengths.get(input)))
              .max()
              .orElse(0);
      lengths.put(node, below + (movesRows(node) ? OPERATORS_TO_MOVE_ROWS : 1));
    }
    return Collections.max(lengths.values());
  }

  private static boolean mayMultiply(Plan node, Sizes sizes) {
    return node instanceof Plan.Explode
        || (node instanceof Plan.Join join
            && Terms.conjuncts(join.condition()).stream()
                .noneMatch(
                    part ->
                        Terms.is(part, ScalarFunction.EQ)
                            || Terms.is(part, ScalarFunction.EQ_NULL_SAFE))
            && join.inputs().stream()
                .allMatch(side -> sizes.estimator().of(side).unfiltered() > 1));
  }

  static boolean callsLambda(Plan node) {
    return node.terms().stream().anyMatch(term -> term.contains(Term.Lambda.class::isInstance));
  }
}
