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
final class PlanSql {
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
      String sql = node(plan);
      name = "n" + names.size();
      names.put(plan, name);
      steps.add(name + " AS (" + sql + ")");
    }
    return name;
  }

  private String node(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      return select(columns("", plan), "o", tables.apply(scan.source()));
    } else if (plan instanceof Plan.Join join) {
      return join(join);
    } else if (plan instanceof Plan.Union union) {
      return union.inputs().stream()
          .map(input -> select(columns("", input), "0", nameOf(input)))
          .collect(Collectors.joining(" UNION ALL "));
    }
    String input = nameOf(((Plan.Unary) plan).input());
    if (plan instanceof Plan.Project project) {
      return select(project.terms().stream().map(terms::of).toList(), "o", input);
    } else if (plan instanceof Plan.Filter filter) {
      // DuckDB moves no filter below an offset, so this one stays behind whatever guards it.
      boolean fenced = Fallibility.canFail(filter.condition());
      return "FROM "
          + (fenced ? "(FROM " + input + " OFFSET 0)" : input)
          + " WHERE "
          + terms.of(filter.condition());
    } else if (plan instanceof Plan.Sort sort) {
      return select(
          columns("", plan), "row_number() OVER (" + terms.orderBy(sort.keys()) + ")", input);
    } else if (plan instanceof Plan.Limit limit) {
      String count = limit.count() == Plan.Limit.ALL ? "" : " LIMIT " + limit.count();
      return "FROM "
          + input
          + (isSorted(plan) ? " ORDER BY o" : "")
          + count
          + " OFFSET "
          + limit.offset();
    } else if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate(aggregate, input);
    }
    Plan.Window window = (Plan.Window) plan;
    List<String> values = columns("", window.input());
    window.calls().forEach(call -> values.add(WindowSql.of(window, call, terms)));
    return select(values, "0", input);
  }

  private String join(Plan.Join join) {
    List<String> both = columns("l.", join.left());
    both.addAll(columns("r.", join.right()));
    String type = join.type() == JoinType.CROSS ? "INNER" : join.type().name();
    String from = nameOf(join.left()) + " l " + type + " JOIN " + nameOf(join.right()) + " r";
    String condition = new TermSql(parameters, risks, both::get).of(join.condition());
    return select(both.subList(0, join.schema().size()), "0", from + " ON " + condition);
  }

  private String aggregate(Plan.Aggregate aggregate, String input) {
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
