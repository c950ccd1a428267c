package dev.millrace.engine.spark.tune;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.Estimator;
import dev.millrace.api.optimize.KeySet;
import dev.millrace.api.optimize.NeededColumns;
import dev.millrace.api.optimize.Sharing;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.spark.scan.HeldSource;
import dev.millrace.engine.spark.scan.KeyedSource;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import scala.reflect.ClassTag;

/**
 * Computes the small, filtered side of a join first, and hands its keys to the other side's scans.
 * Spark would shuffle all of the large side before it learned that few of its rows match.
 */
public final class JoinStaging {
  /** The walk takes stack for each node. */
  private static final int MOST_NODES = 400;

  /** Guessed sizes past which a side is left to Spark. */
  private static final double MOST_ROWS = 8_000_000;

  private static final double GREATEST_SHARE = 0.6;

  /** The driver reads the footers of a source that is given keys. */
  private static final long MOST_BYTES_OF_A_SOURCE = 64L << 30;

  /** {@code share} is a guess at the share of the other side's rows that have the keys. */
  private record Side(Plan rows, List<KeySet> keys, double share) {}

  private final Sizes sizes;
  private final Estimator estimator;
  private final SparkSession session;
  private final long smallRows;
  private final Function<Plan, Dataset<Row>> translator;
  private final Consumer<RDD<?>> cached;
  private final Set<Plan> shared;
  private final NeededColumns needed;
  private final IdentityHashMap<Plan, Plan> stagedShared = new IdentityHashMap<>();
  private final Map<List<Object>, Side> computed = new HashMap<>();

  private JoinStaging(
      Plan root,
      Sizes sizes,
      SparkSession session,
      Function<Plan, Dataset<Row>> translator,
      Consumer<RDD<?>> cached) {
    this.sizes = sizes;
    this.estimator = sizes.estimator();
    this.session = session;
    this.smallRows = QuerySettings.smallRows(session);
    this.translator = translator;
    this.cached = cached;
    this.shared = Sharing.sharedNodes(root);
    this.needed = new NeededColumns(root);
  }

  /**
   * An optimized plan with such sides computed.
   *
   * @param cached is given what is to be released once the plan has been evaluated
   */
  public static Plan stage(
      Plan plan,
      Sizes sizes,
      SparkSession session,
      Function<Plan, Dataset<Row>> translator,
      Consumer<RDD<?>> cached) {
    List<Plan> nodes = plan.nodes();
    return nodes.size() > MOST_NODES || nodes.stream().noneMatch(Plan.Join.class::isInstance)
        ? plan
        : new JoinStaging(plan, sizes, session, translator, cached)
            .staged(plan, Terms.span(0, plan.schema().size()));
  }

  private Plan staged(Plan node, BitSet wanted) {
    if (!shared.contains(node)) {
      return stagedBelow(node, wanted);
    }
    if (!stagedShared.containsKey(node)) {
      stagedShared.put(node, stagedBelow(node, needed.of(node)));
    }
    return requireNonNull(stagedShared.get(node));
  }

  private Plan stagedBelow(Plan node, BitSet wanted) {
    List<BitSet> read = NeededColumns.ofInputs(node, wanted);
    if (node instanceof Plan.Join join) {
      int first = estimator.of(join.left()).rows() < estimator.of(join.right()).rows() ? 0 : 1;
      if (isWorthComputing(join, first)) {
        return withFirstComputed(join, first, read);
      }
    }
    return node instanceof Plan.Leaf
        ? node
        : node.withInputs(
            IntStream.range(0, read.size())
                .mapToObj(i -> staged(node.inputs().get(i), read.get(i)))
                .toList());
  }

  private boolean isWorthComputing(Plan.Join join, int first) {
    boolean dropsUnmatched =
        switch (join.type()) {
          case INNER, CROSS, SEMI -> true;
          case LEFT, ANTI -> first == 0;
          case RIGHT -> first == 1;
          case FULL -> false;
        };
    Plan side = join.inputs().get(first);
    Plan other = join.inputs().get(1 - first);
    KeyPushing trial = pushing(other, (source, column) -> source);
    return dropsUnmatched
        && estimator.of(side).rows() <= MOST_ROWS
        && (smallRows == 0 || share(side) <= GREATEST_SHARE)
        && side.nodes().stream().allMatch(this::isRepeatable)
        && KeyPushing.equalColumns(join).stream()
            .anyMatch(pair -> trial.into(other, pair[1 - first]).isPresent());
  }

  /** Rows in memory are mostly a change, or keys that were picked for this join. */
  private double share(Plan side) {
    boolean isPicked =
        side.nodes().stream()
            .anyMatch(
                node -> node instanceof Plan.Scan scan && scan.source() instanceof MemorySource);
    return isPicked ? 0 : estimator.of(side).share();
  }

  /** A lost block must come back with the same keys. */
  private boolean isRepeatable(Plan node) {
    if (node instanceof Plan.Aggregate aggregate
        && aggregate.calls().stream().anyMatch(call -> call.type().kind().isFloating())) {
      return false;
    }
    return node instanceof Plan.Leaf leaf
        ? sizes.of(leaf).isPresent()
        : !(node instanceof Plan.Limit
            || node instanceof Plan.Window
            || QuerySettings.callsLambda(node));
  }

  private KeyPushing pushing(Plan side, BiFunction<Source, Integer, Source> restrict) {
    boolean allowsPartialGroups =
        side.nodes().stream()
            .filter(
                node ->
                    node.inputs().stream()
                        .flatMap(input -> input.nodes().stream())
                        .anyMatch(Plan.Aggregate.class::isInstance))
            .flatMap(node -> node.terms().stream())
            .noneMatch(Fallibility::canFail);
    return new KeyPushing(allowsPartialGroups, shared::contains, this::isLarge, restrict);
  }

  private boolean isLarge(Source source) {
    return !(source instanceof HeldSource)
        && source.estimatedBytes() <= MOST_BYTES_OF_A_SOURCE
        && estimator.of(new Plan.Scan(source)).unfiltered() > smallRows;
  }

  private Plan withFirstComputed(Plan.Join join, int first, List<BitSet> read) {
    List<int[]> pairs = KeyPushing.equalColumns(join);
    List<Integer> keyColumns = pairs.stream().map(pair -> pair[first]).toList();
    Plan given = join.inputs().get(first);
    Side side =
        given instanceof Plan.Scan scan && scan.source() instanceof MemorySource rows
            ? new Side(
                given,
                keyColumns.stream().map(column -> keysOf(rows, column)).toList(),
                Math.min(
                    1,
                    estimator.of(given).rows()
                        / estimator.of(join.inputs().get(1 - first)).unfiltered()))
            : computed(given, read.get(first), keyColumns);
    Plan other = join.inputs().get(1 - first);
    for (int key = 0; key < side.keys().size(); key++) {
      KeyedSource.Keys keys =
          new KeyedSource.Keys(
              0,
              session.sparkContext().broadcast(side.keys().get(key), ClassTag.apply(KeySet.class)),
              key == 0 ? side.share() : 1);
      other =
          pushing(other, (source, column) -> KeyedSource.of(source, keys.at(column)))
              .into(other, pairs.get(key)[1 - first])
              .orElse(other);
    }
    Plan rest = staged(other, read.get(1 - first));
    return join.withInputs(first == 0 ? List.of(side.rows(), rest) : List.of(rest, side.rows()));
  }

  private static KeySet keysOf(MemorySource rows, int column) {
    return KeySet.of(
        rows.batches().stream()
            .flatMapToLong(batch -> LongStream.of(KeySet.valuesOf(batch.column(column))))
            .toArray());
  }

  private Side computed(Plan given, BitSet read, List<Integer> keyColumns) {
    // Comparing plans walks a shared part once for each reader.
    boolean isTree = given.nodes().stream().noneMatch(shared::contains);
    List<Object> request = List.of(given, read, keyColumns);
    Side side = isTree ? computed.get(request) : null;
    if (side == null) {
      side = compute(staged(given, read), read.stream().boxed().toList(), keyColumns);
      if (isTree) {
        computed.put(request, side);
      }
    }
    return side;
  }

  private Side compute(Plan side, List<Integer> columns, List<Integer> keyColumns) {
    Schema schema = numbered(side.schema().select(columns));
    ComputedSide result =
        ComputedSide.of(
            translator.apply(
                new Plan.Project(side, Terms.columnsAt(side.schema(), columns), schema)),
            keyColumns.stream().map(columns::indexOf).toList());
    cached.accept(result.cache());
    Estimate size =
        new Estimate(
            (double) result.rows(),
            Math.max((double) result.rows(), estimator.of(side).unfiltered()));
    Plan held = sizes.hold(result.frame(), schema, size, result.bytes());
    return new Side(widened(held, columns, side.schema()), result.keys(), size.share());
  }

  private static Schema numbered(Schema schema) {
    return new Schema(
        IntStream.range(0, schema.size())
            .mapToObj(i -> new Field("c" + i, schema.type(i)))
            .toList());
  }

  /** The columns in their places in {@code schema}, and null in those that nothing reads. */
  private static Plan widened(Plan rows, List<Integer> columns, Schema schema) {
    return new Plan.Project(
        rows,
        IntStream.range(0, schema.size())
            .<Term>mapToObj(
                i ->
                    columns.contains(i)
                        ? Term.Column.of(rows.schema(), columns.indexOf(i))
                        : new Term.Literal(null, schema.type(i)))
            .toList(),
        schema);
  }
}
