package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An immutable, lazy, typed table that gives the same rows on every engine. Each operation is
 * checked as it is called, and fails with a {@link SchemaException}; only actions such as {@link
 * #count} read data. A {@code List<?>} of columns holds names or expressions.
 */
public final class Frame {
  private static final int ROWS_SHOWN = 20;

  private final Relation relation;
  private final Plan plan;
  private final Evaluator evaluator;

  private Frame(Relation relation, Evaluator evaluator) {
    this.relation = relation;
    this.plan = relation.withoutHidden().plan();
    this.evaluator = evaluator;
  }

  /** A frame over a plan, for the runtime and for engine tests. Messages call it {@code label}. */
  public static Frame of(String label, Plan plan, Evaluator evaluator) {
    return new Frame(Relation.of(label, plan, evaluator.now()), evaluator);
  }

  /**
   * A frame of records, as {@link RecordMapping} maps them. Transforms use {@code context.frameOf}.
   */
  public static <R extends Record> Frame fromRecords(
      Class<R> type, List<? extends R> records, Evaluator evaluator) {
    RecordMapping<R> mapping = RecordMapping.of(type);
    Source source =
        MemorySource.ofRows(
            type.getSimpleName(), mapping.schema(), records.stream().map(mapping::toRow).toList());
    return of(source.name(), new Plan.Scan(source), evaluator);
  }

  public Plan plan() {
    return plan;
  }

  public Schema schema() {
    return plan.schema();
  }

  /** What runs this frame's actions. */
  public Evaluator evaluator() {
    return evaluator;
  }

  public List<String> columns() {
    return schema().names();
  }

  /** Names this frame, so that {@code col("alias.id")} means its column after a join. */
  public Frame as(String alias) {
    Relation visible = relation.withoutHidden();
    return with(
        visible.with(plan, visible.slots().stream().map(slot -> slot.aliased(alias)).toList()));
  }

  /** This frame's column, even after a join with another of that name. */
  public Expr col(String name) {
    Selected column = new Scope(relation).resolve(name);
    return column.term() instanceof Term.Column
        ? Node.of(new Operation.Owned(column.name(), column.slot(), relation))
        : Node.column(name);
  }

  /** These columns; {@code *}, {@code alias.*} and {@code struct.*} stand for several. */
  public Frame select(String column, String... more) {
    return select(Node.columns(column, more));
  }

  public Frame select(Expr... columns) {
    return select(List.of(columns));
  }

  public Frame select(List<?> columns) {
    return with(ColumnOperations.select(relation, Node.columns(columns)));
  }

  /** Adds a column at the end, or replaces the one of that name in its place. */
  public Frame withColumn(String name, Expr value) {
    return withColumns(Map.of(name, value));
  }

  /**
   * Adds or replaces several columns, all computed from this frame. New ones come in the order of a
   * {@code LinkedHashMap}, or else of their names.
   */
  public Frame withColumns(Map<String, ? extends Expr> values) {
    boolean ordered = values instanceof LinkedHashMap || values instanceof SortedMap;
    return with(ColumnOperations.withColumns(relation, ordered ? values : new TreeMap<>(values)));
  }

  /** Unlike Spark's, fails when there is no such column. */
  public Frame withColumnRenamed(String name, String newName) {
    return withColumnsRenamed(Map.of(name, newName));
  }

  public Frame withColumnsRenamed(Map<String, String> newNames) {
    return with(ColumnOperations.rename(relation, newNames));
  }

  /** Renames every column, by position. */
  public Frame toDF(String... names) {
    return with(ColumnOperations.renameAll(relation, List.of(names)));
  }

  /** Drops every column of these names. Unlike Spark's, fails when there is none. */
  public Frame drop(String... columns) {
    return with(ColumnOperations.drop(relation, Node.columns(List.of(columns))));
  }

  public Frame drop(Expr column, Expr... more) {
    return with(ColumnOperations.drop(relation, Node.columns(column, more)));
  }

  /** The rows for which the condition is true, and neither false nor null. It may use windows. */
  public Frame filter(Expr condition) {
    return with(RowOperations.filter(relation, (Node) condition));
  }

  public Frame where(Expr condition) {
    return filter(condition);
  }

  /** An inner join on columns that both sides have. Each of them comes once, and first. */
  public Frame join(Frame right, String key, String... more) {
    return join(right, JoinType.INNER, Stream.concat(Stream.of(key), Stream.of(more)).toList());
  }

  public Frame join(Frame right, List<String> keys) {
    return join(right, JoinType.INNER, keys);
  }

  public Frame join(Frame right, JoinType type, String... keys) {
    return join(right, type, List.of(keys));
  }

  public Frame join(Frame right, JoinType type, List<String> keys) {
    return with(new Joins(relation, right.relation, type).using(keys));
  }

  /** An inner join on any condition, with the columns of both sides. */
  public Frame join(Frame right, Expr condition) {
    return join(right, JoinType.INNER, condition);
  }

  public Frame join(Frame right, JoinType type, Expr condition) {
    return with(new Joins(relation, right.relation, type).on((Node) condition));
  }

  public Frame join(Frame right, Expr condition, JoinType type) {
    return join(right, type, condition);
  }

  public Frame crossJoin(Frame right) {
    return join(right, JoinType.CROSS);
  }

  public GroupedFrame groupBy(String key, String... more) {
    return groupBy(Node.columns(key, more));
  }

  public GroupedFrame groupBy(Expr... keys) {
    return groupBy(List.of(keys));
  }

  public GroupedFrame groupBy(List<?> keys) {
    return new GroupedFrame(this, Node.columns(keys), null);
  }

  public GroupedFrame rollup(String key, String... more) {
    return rollup(Node.columns(key, more));
  }

  public GroupedFrame rollup(Expr... keys) {
    return rollup(List.of(keys));
  }

  /**
   * Groups by all the keys, by all but the last, and so on down to none. A key that is left out is
   * null; see {@link Functions#grouping}.
   */
  public GroupedFrame rollup(List<?> keys) {
    return new GroupedFrame(this, Node.columns(keys), GroupingSets::rollup);
  }

  public GroupedFrame cube(String key, String... more) {
    return cube(Node.columns(key, more));
  }

  public GroupedFrame cube(Expr... keys) {
    return cube(List.of(keys));
  }

  /** As {@link #rollup}, by every subset of up to 12 keys. */
  public GroupedFrame cube(List<?> keys) {
    return new GroupedFrame(this, Node.columns(keys), GroupingSets::cube);
  }

  /** Aggregates all rows into exactly one, even when there are none. */
  public Frame agg(Expr... aggregates) {
    return groupBy().agg(aggregates);
  }

  public Frame orderBy(String key, String... more) {
    return orderBy(Node.columns(key, more));
  }

  /** Sorts; see {@link Expr#desc}. Selecting, filtering and limiting keep the order. */
  public Frame orderBy(Expr... keys) {
    return orderBy(List.of(keys));
  }

  public Frame orderBy(List<?> keys) {
    return with(RowOperations.sort(relation, Node.columns(keys)));
  }

  public Frame limit(long count) {
    return with(RowOperations.limit(relation, count));
  }

  /** Skips rows. To page, call it before {@link #limit}. */
  public Frame offset(long count) {
    return with(RowOperations.offset(relation, count));
  }

  /** The rows of both, duplicates too. Columns match by name, and their types are widened. */
  public Frame union(Frame other) {
    return unionByName(other, false);
  }

  public Frame unionByName(Frame other) {
    return union(other);
  }

  /** With {@code allowMissingColumns}, a column that one side lacks is null in that side's rows. */
  public Frame unionByName(Frame other, boolean allowMissingColumns) {
    return with(new SetOperations("union", relation, other.relation, allowMissingColumns).union());
  }

  /** The distinct rows that both have. Columns match by name, and null equals null. */
  public Frame intersect(Frame other) {
    return with(beside("intersect", other).distinctRows(JoinType.SEMI));
  }

  public Frame intersectAll(Frame other) {
    return with(beside("intersectAll", other).allRows(JoinType.SEMI));
  }

  /** The distinct rows that {@code other} lacks. Columns match by name, and null equals null. */
  public Frame except(Frame other) {
    return with(beside("except", other).distinctRows(JoinType.ANTI));
  }

  public Frame exceptAll(Frame other) {
    return with(beside("exceptAll", other).allRows(JoinType.ANTI));
  }

  public Frame distinct() {
    return with(Aggregation.distinct(relation));
  }

  /**
   * One row for each key: the first by a preceding {@link #orderBy}, else the least. With no keys,
   * {@link #distinct}.
   */
  public Frame dropDuplicates(String... keys) {
    return keys.length == 0 ? distinct() : dropDuplicates(List.of(keys));
  }

  /** For each key, the first row in this order. The other columns break ties, so engines agree. */
  public Frame dropDuplicates(List<?> keys, Expr... order) {
    return with(
        RowOperations.firstPerKey(relation, Node.columns(keys), Node.columns(List.of(order))));
  }

  /**
   * A row for each of the {@code values} columns, with its name and value. With none given, all but
   * the ids.
   */
  public Frame unpivot(List<?> ids, List<?> values, String variableName, String valueName) {
    return with(
        ColumnOperations.unpivot(
            relation, Node.columns(ids), Node.columns(values), variableName, valueName));
  }

  /**
   * Fills nulls in these columns or, with none given, in all whose type holds the value unchanged.
   */
  public Frame fillNulls(Object value, String... columns) {
    return new MissingValues(this, false).fill(value, columns);
  }

  public Frame fillNulls(Map<String, ?> values) {
    return new MissingValues(this, false).fill(values);
  }

  /** Drops the rows with a null in any of these columns or, with none given, in any column. */
  public Frame dropNulls(String... columns) {
    return new MissingValues(this, false).drop(columns);
  }

  /** Filling and dropping in which NaN counts as missing too. */
  public MissingValues na() {
    return new MissingValues(this, true);
  }

  /** Applies a step that is written as a function, without breaking the chain. */
  public Frame transform(UnaryOperator<Frame> step) {
    return step.apply(this);
  }

  public long count() {
    return agg(Functions.count()).collectAsList().get(0).getLong(0);
  }

  public boolean isEmpty() {
    return limit(1).count() == 0;
  }

  /** Every row, in memory. */
  public List<FrameRow> collectAsList() {
    return evaluator.rows(plan).toRows().stream()
        .map(values -> new FrameRow(schema(), values))
        .toList();
  }

  /** Every row as a record, as {@link RecordMapping} maps them. Other columns are left out. */
  public <R extends Record> List<R> collect(Class<R> type) {
    Function<List<?>, R> reader = RecordMapping.of(type).reader(schema());
    return evaluator.rows(plan).toRows().stream().map(reader).toList();
  }

  public Optional<FrameRow> first() {
    return limit(1).collectAsList().stream().findFirst();
  }

  public <R extends Record> Optional<R> first(Class<R> type) {
    return limit(1).collect(type).stream().findFirst();
  }

  /** Prints the first 20 rows as a table. */
  public void show() {
    show(ROWS_SHOWN);
  }

  public void show(int rows) {
    System.out.print(RowTable.render(schema(), limit(rows + 1L).collectAsList(), rows));
  }

  @Override
  public String toString() {
    return "Frame[" + schema() + "]";
  }

  Relation relation() {
    return relation;
  }

  Frame with(Relation changed) {
    return new Frame(changed, evaluator);
  }

  private SetOperations beside(String operation, Frame other) {
    return new SetOperations(operation, relation, other.relation, false);
  }
}
