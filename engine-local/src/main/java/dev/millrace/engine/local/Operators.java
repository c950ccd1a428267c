package dev.millrace.engine.local;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.filter.Filtering;
import dev.millrace.engine.local.flow.Cancellation;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.group.Grouping;
import dev.millrace.engine.local.group.SpilledGrouping;
import dev.millrace.engine.local.join.InnerJoins;
import dev.millrace.engine.local.join.JoinContext;
import dev.millrace.engine.local.join.SidedJoin;
import dev.millrace.engine.local.sort.Sorter;
import dev.millrace.engine.local.spill.Claim;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Vectors;
import dev.millrace.engine.local.window.Windowing;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Starts a node's flow and computes terms of its columns, in one step where that saves copying. */
final class Operators implements Plan.Visitor<Flow> {
  /** Beyond this many rows, one sort of everything beats keeping the leaders. */
  private static final int MOST_LEADERS = 1 << 20;

  /** Each thread holds twice the leaders, and copies them to choose. */
  private static final int LEADER_VALUE_BYTES = 64;

  private final JoinContext context;
  private final Workers workers;
  private final Holdings holdings;
  private final List<Term> terms;
  private final List<KeyFilter> filters;

  /** The filters are on the node's columns. */
  Operators(JoinContext context, List<Term> terms, List<KeyFilter> filters) {
    this.context = context;
    this.workers = context.workers();
    this.holdings = context.holdings();
    this.terms = terms;
    this.filters = filters;
  }

  @Override
  public Flow scan(Plan.Scan scan) {
    return read(scan, Terms.TRUE);
  }

  @Override
  public Flow held(Plan.Held held) {
    throw new IllegalStateException("Tables become scans before evaluation");
  }

  @Override
  public Flow project(Plan.Project project) {
    Cancellation.check();
    Operators below =
        new Operators(context, project.terms(), KeyFilter.through(filters, project.terms()));
    return compute(terms, project.terms().size(), project.input().accept(below));
  }

  @Override
  public Flow filter(Plan.Filter filter) {
    return filter.input() instanceof Plan.Scan scan
        ? read(scan, filter.condition())
        : new Filtering(List.of(), filter.condition(), terms)
            .apply(context.flow(filter.input(), filters));
  }

  @Override
  public Flow join(Plan.Join join) {
    return ofColumnsRead(
        outputs ->
            join.type() == JoinType.INNER
                ? new InnerJoins(join, context).flow(outputs, filters)
                : new SidedJoin(join, context).flow(outputs, filters));
  }

  @Override
  public Flow aggregate(Plan.Aggregate aggregate) {
    Supplier<Flow> input =
        () -> context.flow(aggregate.input(), KeyFilter.through(filters, aggregate.keys()));
    return compute(
        terms,
        aggregate.schema().size(),
        holdings.consume(input, rows -> groups(aggregate, rows)).bundled(workers));
  }

  private Flow groups(Plan.Aggregate aggregate, Flow input) {
    Claim claim = holdings.claim();
    Optional<Batch> groups = new Grouping(aggregate, workers).within(claim, input);
    if (groups.isPresent()) {
      return Flow.of(List.of(groups.get()));
    }
    claim.release();
    return SpilledGrouping.of(aggregate, input, holdings, context::start);
  }

  @Override
  public Flow window(Plan.Window window) {
    BitSet keys =
        Terms.columns(window.partitionBy().stream().filter(Term.Column.class::isInstance).toList());
    List<KeyFilter> onKeys = filters.stream().filter(filter -> keys.get(filter.column())).toList();
    return ofColumnsRead(
        outputs ->
            new Windowing(window, outputs, workers)
                .apply(() -> context.flow(window.input(), onKeys), holdings));
  }

  @Override
  public Flow sort(Plan.Sort sort) {
    return ofColumnsRead(
        outputs ->
            new Sorter(sort, workers)
                .all(() -> context.flow(sort.input(), filters), outputs, holdings));
  }

  @Override
  public Flow limit(Plan.Limit limit) {
    if (limit.count() == 0) {
      return Flow.EMPTY;
    }
    Flow input =
        limit.input() instanceof Plan.Sort sort && mayKeepLeaders(limit)
            ? holdings.consume(
                () -> context.flow(sort.input(), List.of()),
                all -> new Sorter(sort, workers).first(all, (int) (limit.offset() + limit.count())))
            : context.flow(limit.input(), List.of());
    Morsel rows = new Morsel(0, () -> new LimitReader(input.stream(workers), limit));
    return compute(terms, limit.schema().size(), new Flow(List.of(rows)));
  }

  @Override
  public Flow union(Plan.Union union) {
    List<Flow> inputs = union.inputs().stream().map(input -> context.flow(input, filters)).toList();
    return compute(terms, union.schema().size(), Flow.concat(inputs).bundled(workers));
  }

  @Override
  public Flow explode(Plan.Explode explode) {
    Flow input =
        context.flow(
            explode.input(), KeyFilter.within(filters, 0, explode.input().schema().size()));
    return ofColumnsRead(outputs -> new Explosion(explode, outputs).apply(input));
  }

  private boolean mayKeepLeaders(Plan.Limit limit) {
    if (limit.count() > MOST_LEADERS - limit.offset()) {
      return false;
    }
    long count = limit.offset() + limit.count();
    Claim claim = holdings.claim();
    boolean fits =
        count <= Vectors.BATCH_ROWS
            || claim.grow(count * workers.threads() * limit.schema().size() * LEADER_VALUE_BYTES);
    if (!fits) {
      claim.release();
    }
    return fits;
  }

  private Flow read(Plan.Scan scan, Term condition) {
    return Scans.read(scan, condition, filters, terms, workers);
  }

  /**
   * Asks an operator that moves or repeats its input's values for only the columns that are read.
   */
  private Flow ofColumnsRead(Function<List<Integer>, Flow> operator) {
    BitSet read = Terms.columns(terms);
    return compute(
        terms.stream().map(Terms.onto(read)).toList(),
        read.cardinality(),
        operator.apply(read.stream().boxed().toList()));
  }

  private static Flow compute(List<Term> terms, int width, Flow input) {
    if (Terms.areAllColumns(terms, width)) {
      return input;
    }
    Projection projection = new Projection(terms);
    return input.map(() -> projection::apply);
  }
}
