package dev.millrace.examples.duckdb;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Source;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translates a plan into one query, with a common table expression for each node. Each has the
 * columns {@code c0}, {@code c1} and so on, and {@code o}, which carries a sort's order upwards.
 */
final class PlanSql implements Plan.Visitor<String> {
  private final Function<Source, String> tables;
  private final IdentityHashMap<Plan, String> names = new IdentityHashMap<>();
  private final StringJoiner steps = new StringJoiner(",\n", "WITH ", "\n");
  private final List<Object> parameters = new ArrayList<>();
  private final Set<String> risks = new LinkedHashSet<>();
  private final TermSql terms = new TermSql(parameters, risks, position -> "c" + position);

  private PlanSql(Function<Source, String> tables) {
    this.tables = tables;
  }

  static Query translate(Plan plan, Function<Source, String> tables) {
    PlanSql translation = new PlanSql(tables);
    String result = translation.nameOf(plan);
    String sql = select(columns("", plan), "o", result) + (isSorted(plan) ? " ORDER BY o" : "");
    return new Query(translation.steps + sql, translation.parameters, translation.risks);
  }

  private String nameOf(Plan plan) {
    String name = names.get(plan);
    if (name == null) {
      String sql = plan.accept(this);
      name = "n" + names.size();
      names.put(plan, name);
      steps.add(name + " AS (" + sql + ")");
    }
    return name;
  }

  @Override
  public String scan(Plan.Scan scan) {
    return select(columns("", scan), "o", tables.apply(scan.source()));
  }

  @Override
  public String held(Plan.Held held) {
    throw new IllegalArgumentException("This engine has no frame type of its own");
  }

  @Override
  public String explode(Plan.Explode explode) {
    throw new IllegalArgumentException("This engine does not declare EXPLODE");
  }

  @Override
  public String union(Plan.Union union) {
    return union.inputs().stream()
        .map(input -> select(columns("", input), "0", nameOf(input)))
        .collect(Collectors.joining(" UNION ALL "));
  }

  @Override
  public String project(Plan.Project project) {
    String input = nameOf(project.input());
    return select(project.terms().stream().map(terms::of).toList(), "o", input);
  }

  @Override
  public String filter(Plan.Filter filter) {
    String input = nameOf(filter.input());
    // DuckDB moves no filter below an offset, so this one stays behind whatever guards it.
    boolean fenced = Fallibility.canFail(filter.condition());
    return "FROM "
        + (fenced ? "(FROM " + input + " OFFSET 0)" : input)
        + " WHERE "
        + terms.of(filter.condition());
  }

  @Override
  public String sort(Plan.Sort sort) {
    String input = nameOf(sort.input());
    return select(
        columns("", sort), "row_number() OVER (" + terms.orderBy(sort.keys()) + ")", input);
  }

  @Override
  public String limit(Plan.Limit limit) {
    String count = limit.count() == Plan.Limit.ALL ? "" : " LIMIT " + limit.count();
    return "FROM "
        + nameOf(limit.input())
        + (isSorted(limit) ? " ORDER BY o" : "")
        + count
        + " OFFSET "
        + limit.offset();
  }

  @Override
  public String window(Plan.Window window) {
    String input = nameOf(window.input());
    List<String> values = columns("", window.input());
    window.calls().forEach(call -> values.add(WindowSql.of(window, call, terms)));
    return select(values, "0", input);
  }

  @Override
  public String join(Plan.Join join) {
    List<String> both = columns("l.", join.left());
    both.addAll(columns("r.", join.right()));
    String type = join.type() == JoinType.CROSS ? "INNER" : join.type().name();
    String from = nameOf(join.left()) + " l " + type + " JOIN " + nameOf(join.right()) + " r";
    String condition = new TermSql(parameters, risks, both::get).of(join.condition());
    return select(both.subList(0, join.schema().size()), "0", from + " ON " + condition);
  }

  @Override
  public String aggregate(Plan.Aggregate aggregate) {
    String input = nameOf(aggregate.input());
    List<String> values = new ArrayList<>();
    StringJoiner keys = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue(" GROUP BY ()");
    for (Term key : aggregate.keys()) {
      // Adding zero makes 0.0 the key of the group that -0.0 falls in.
      values.add(terms.of(key) + (key.type().kind().isFloating() ? " + 0" : ""));
      keys.add(Integer.toString(values.size()));
    }
    aggregate.calls().forEach(call -> values.add(new AggregateSql(call, terms, "").translate()));
    return select(values, "0", input) + keys;
  }

  private static boolean isSorted(Plan plan) {
    boolean keepsOrder =
        plan instanceof Plan.Project || plan instanceof Plan.Filter || plan instanceof Plan.Limit;
    return keepsOrder ? isSorted(plan.inputs().get(0)) : plan instanceof Plan.Sort;
  }

  private static List<String> columns(String prefix, Plan plan) {
    return IntStream.range(0, plan.schema().size())
        .mapToObj(position -> prefix + "c" + position)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static String select(List<String> values, String order, String from) {
    StringJoiner list = new StringJoiner(", ", "SELECT ", " FROM " + from);
    for (int position = 0; position < values.size(); position++) {
      list.add(values.get(position) + " AS c" + position);
    }
    return list.add(order + " AS o").toString();
  }
}
