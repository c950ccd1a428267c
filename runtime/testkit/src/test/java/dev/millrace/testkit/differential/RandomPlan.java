package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Source;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Grows a plan a step at a time, trying each expression on the rows so far.
 *
 * <p>Engines need agree on an error only when the failing value would reach the result. So a plan
 * either holds nothing that fails on its own input, or ends in a column that does. In both cases,
 * the reference must then come to exactly the same end.
 */
final class RandomPlan {
  private static final int MOST_ROWS = 150;
  private static final int MOST_COLUMNS = 12;

  private final Dice dice;
  private final Evaluator trial;
  private final AwkwardValues values;
  private final List<String> story = new ArrayList<>();
  private final List<Case> failing = new ArrayList<>();
  private Frame frame;
  private Ingredients ingredients;
  private int names;

  private RandomPlan(long seed, Evaluator trial) {
    this.dice = new Dice(seed);
    this.trial = trial;
    this.values = new AwkwardValues(dice);
    this.frame = table(dice.several(4, 8, values::type));
    this.ingredients = new Ingredients(dice, frame.schema());
  }

  /** The case for a seed. {@code trial} is the engine that steers it away from stray errors. */
  static Case of(long seed, Evaluator trial) {
    return new RandomPlan(seed, trial).grow();
  }

  private Case grow() {
    for (int steps = dice.oneOf(1, 1, 2, 2, 3, 4); steps > 0; steps--) {
      List<Expr> calls = calls(dice.between(2, 14));
      attempt(() -> step(calls));
    }
    if (!failing.isEmpty() && dice.percent(25)) {
      return dice.pick(failing);
    }
    if (dice.percent(8) && attempt(this::summarizeInexactly)) {
      return new Case(frame.plan(), Case.Match.ROUNDED, story);
    }
    boolean sorted = dice.percent(12) && attempt(this::sort);
    return new Case(frame.plan(), sorted ? Case.Match.SAME_ORDER : Case.Match.ANY_ORDER, story);
  }

  private List<Expr> calls(int attempts) {
    List<Expr> calls = new ArrayList<>();
    // With no rows to try a call on, nothing shows that it is safe.
    for (int i = frame.isEmpty() ? attempts : 0; i < attempts; i++) {
      try {
        Expr call = new RandomCalls(ingredients).next();
        Frame result = frame.select(call.as("result"));
        if (succeeds(result.plan())) {
          ingredients.add(call, result.schema().type(0));
          calls.add(call);
        }
      } catch (SchemaException illTyped) {
        // Most calls fit, so it is simpler to skip the others than to foresee them.
      }
    }
    return calls;
  }

  private boolean attempt(Supplier<Frame> step) {
    int told = story.size();
    try {
      Frame next = step.get();
      if (next.schema().size() > 0 && succeeds(next.plan()) && next.count() <= MOST_ROWS) {
        List<String> columns = next.columns();
        frame = next.toDF(columns.stream().map(old -> name()).toArray(String[]::new));
        story.add("  gives " + frame.schema());
        ingredients = new Ingredients(dice, frame.schema());
        return true;
      }
    } catch (SchemaException illTyped) {
      // As for calls.
    }
    story.subList(told, story.size()).clear();
    return false;
  }

  private boolean succeeds(Plan plan) {
    Predicate<Plan> fails = part -> !(Outcome.of(part, trial) instanceof Outcome.Rows);
    // An error in an argument need not reach the call's result, so the argument is selected alone.
    Plan culprit = fails.test(plan) ? Parts.innermost(plan, fails) : null;
    if (culprit != null) {
      List<String> ending = new ArrayList<>(story);
      ending.add("fails in " + culprit.terms());
      failing.add(new Case(culprit, Case.Match.ANY_ORDER, ending));
    }
    return culprit == null;
  }

  private Frame step(List<Expr> calls) {
    RandomSummaries summaries = new RandomSummaries(ingredients);
    return switch (dice.between(0, 19)) {
      case 0, 1 -> frame.filter(told("filter", ingredients.condition()));
      case 2, 3, 4 -> dice.percent(20) ? commaJoin() : join();
      case 5, 6, 7 ->
          frame
              .groupBy(named("groupBy", dice.several(0, 2, ingredients::comparable)))
              .agg(named("agg", dice.several(1, 4, summaries::aggregate)));
      case 8 -> add(dice.several(1, 2, summaries::overPeers));
      case 9 -> {
        List<Expr> windows = summaries.overTotalOrder(totalOrder());
        yield frame
            .select(comparableColumns())
            .select(plus(comparableColumns(), named("select", windows)));
      }
      case 10 -> combine();
      case 11, 12 -> reshape(summaries);
      default -> add(calls);
    };
  }

  private Frame add(List<Expr> columns) {
    List<Expr> kept =
        frame.columns().stream()
            .limit(Math.max(2, MOST_COLUMNS - columns.size()))
            .map(Functions::col)
            .toList();
    return frame.select(plus(kept, named("select", columns)));
  }

  private Frame join() {
    Field key = dice.pick(frame.schema().fields());
    Frame right =
        dice.percent(25)
            ? frame.select(col(key.name()).as(name()))
            : table(List.of(key.type(), values.type()));
    Expr a = col(key.name());
    Expr b = col(right.columns().get(0));
    JoinType type = told("join", dice.oneOf(JoinType.values()));
    if (type == JoinType.CROSS) {
      return frame.crossJoin(right);
    }
    if (dice.percent(25)) {
      return frame.join(
          right.withColumnRenamed(right.columns().get(0), key.name()),
          type,
          told("using", key.name()));
    }
    Expr more =
        dice.percent(50) ? ingredients.condition() : col(dice.pick(right.columns())).isNotNull();
    return frame.join(
        right,
        type,
        told(
            "on",
            dice.oneOf(
                a.eq(b), a.eq(b), a.eqNullSafe(b), a.lt(b), a.eq(b).and(more), a.eq(b).or(more))));
  }

  /** Three tables whose conditions come afterwards, so that the optimizer chooses the joins. */
  private Frame commaJoin() {
    Field key = dice.pick(frame.schema().fields());
    Frame second = table(List.of(key.type(), Type.INT));
    Frame third = table(List.of(dice.oneOf(key.type(), Type.INT)));
    List<Expr> columns =
        Stream.of(
                key.name(),
                second.columns().get(0),
                second.columns().get(1),
                third.columns().get(0))
            .map(Functions::col)
            .toList();
    Supplier<Expr> condition =
        () -> {
          Expr a = dice.pick(columns);
          Expr b = dice.pick(columns);
          return dice.oneOf(
              a.eq(b),
              a.eq(b),
              a.eq(b),
              a.eqNullSafe(b),
              a.le(b),
              a.eq(b).or(ingredients.condition()));
        };
    Expr all = dice.several(2, 3, condition).stream().reduce(Expr::and).orElseThrow();
    return second.crossJoin(frame).crossJoin(third).filter(told("comma join where", all));
  }

  private Frame combine() {
    Frame other =
        dice.percent(50)
            ? frame.filter(told("other is filter", ingredients.condition()))
            : table(frame.schema().fields().stream().map(Field::type).toList())
                .toDF(frame.columns().toArray(String[]::new));
    return switch (told(
        "combine by",
        dice.oneOf("union", "union", "intersect", "intersectAll", "except", "exceptAll"))) {
      case "intersect" -> frame.intersect(other);
      case "intersectAll" -> frame.intersectAll(other);
      case "except" -> frame.except(other);
      case "exceptAll" -> frame.exceptAll(other);
      default -> frame.union(other);
    };
  }

  private Frame reshape(RandomSummaries summaries) {
    Expr key = told("with", ingredients.comparable());
    return switch (told(
        "reshape by",
        dice.oneOf(
            "distinct",
            "dropDuplicates",
            "page",
            "page",
            "explode",
            "explode",
            "pivot",
            "rollup",
            "cube",
            "unpivot",
            "fill",
            "drop"))) {
      case "distinct" -> frame.select(key).distinct();
      case "dropDuplicates" ->
          frame
              .select(comparableColumns())
              .dropDuplicates(
                  List.of(dice.pick(frame.columns())), totalOrder().toArray(Expr[]::new));
      case "page" ->
          sort()
              .offset(told("offset", dice.between(0, 2)))
              .limit(told("limit", dice.between(0, 6)));
      case "explode" -> {
        Expr array = ingredients.of(Type.Kind.ARRAY);
        yield add(List.of(dice.percent(50) ? explode(array) : explodeOuter(array)));
      }
      case "pivot" ->
          frame
              .groupBy(dice.pick(frame.columns()))
              .pivot(key, told("values", dice.several(1, 3, ingredients::constant)))
              .agg(told("agg", summaries.aggregate()));
      case "rollup" ->
          frame
              .rollup(named("keys", List.of(key, ingredients.comparable())))
              .agg(named("agg", List.of(summaries.aggregate(), Functions.grouping(key))));
      case "cube" ->
          frame
              .cube(named("keys", List.of(key, ingredients.comparable())))
              .agg(named("agg", List.of(summaries.aggregate(), Functions.groupingId())));
      case "unpivot" ->
          frame.unpivot(
              List.of(), named("values", List.of(key, ingredients.alike())), "name", "value");
      case "fill" -> frame.na().fill(told("value", dice.<Object>oneOf(0, 1.5, "none", true)));
      default -> frame.dropNulls(told("column", dice.pick(frame.columns())));
    };
  }

  private Frame summarizeInexactly() {
    RandomSummaries summaries = new RandomSummaries(ingredients);
    return frame
        .groupBy(told("groupBy", ingredients.comparable()).as("key"))
        .agg(named("agg", dice.several(1, 3, summaries::inexactAggregate)))
        .orderBy("key");
  }

  private Frame sort() {
    return frame.select(comparableColumns()).orderBy(told("orderBy", totalOrder()));
  }

  private List<Expr> totalOrder() {
    return comparableColumns().stream().map(new RandomSummaries(ingredients)::direction).toList();
  }

  private List<Expr> comparableColumns() {
    return frame.schema().fields().stream()
        .filter(field -> Operands.isComparable(field.type()))
        .map(field -> col(field.name()))
        .toList();
  }

  private Frame table(List<Type> types) {
    Schema schema = new Schema(types.stream().map(type -> new Field(name(), type)).toList());
    Source source = new AwkwardTables(dice).table(schema);
    story.add("table " + schema + Outcome.lines(source.read().toRows()));
    return Frame.of("table", new Plan.Scan(source), trial);
  }

  private List<Expr> named(String step, List<Expr> columns) {
    return told(step, columns).stream().map(column -> column.as(name())).toList();
  }

  private static List<Expr> plus(List<Expr> first, List<Expr> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private String name() {
    return "c" + names++;
  }

  private <T> T told(String label, T part) {
    story.add(label + " " + part);
    return part;
  }
}
