package dev.millrace.sql.relation;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A recipe for a {@link Relation}. A subquery is checked before the rows of the query around it are
 * known, so building waits until the whole statement is checked.
 */
public final class Rows {
  private static final int DEEPEST = 1_000;

  /** What a query with no {@code FROM} reads. */
  public static final Rows ONE = new Rows(Outer::oneRow, 0);

  private final Function<Outer, Relation> recipe;
  private final int depth;

  private Rows(Function<Outer, Relation> recipe, int depth) {
    if (depth > DEEPEST) {
      throw new SchemaException(
          "the query has more than "
              + DEEPEST
              + " steps that follow each other. Split it into views");
    }
    this.recipe = recipe;
    this.depth = depth;
  }

  public static Rows of(Plan plan, List<Term.Column> variables) {
    return new Rows(outer -> Relation.of(outer, plan, variables), 0);
  }

  /** All rows of all branches. {@code columns} has each branch's terms for {@code variables}. */
  public static Rows union(
      List<Rows> branches, List<List<Term>> columns, List<Term.Column> variables) {
    return new Rows(
        outer ->
            union(
                outer,
                branches.stream().map(branch -> branch.build(outer)).toList(),
                columns,
                variables),
        1 + branches.stream().mapToInt(branch -> branch.depth).max().orElse(0));
  }

  public Rows then(UnaryOperator<Relation> step) {
    return new Rows(outer -> step.apply(build(outer)), depth + 1);
  }

  /** A step that takes a second relation, which may read this one's variables. */
  public Rows with(Rows other, BinaryOperator<Relation> step) {
    return new Rows(
        outer -> {
          Relation first = build(outer);
          return step.apply(first, other.build(outer.within(first)));
        },
        Math.max(depth, other.depth) + 1);
  }

  /** These rows for several readers, which then get one and the same plan. */
  public Rows shared() {
    List<Relation> built = new ArrayList<>(1);
    return new Rows(
        outer -> {
          if (built.isEmpty() || !built.get(0).correlation().isEmpty()) {
            built.add(0, build(outer));
          }
          return built.get(0).under(outer);
        },
        depth);
  }

  public Relation build(Outer outer) {
    return recipe.apply(outer);
  }

  private static Relation union(
      Outer outer, List<Relation> branches, List<List<Term>> columns, List<Term.Column> variables) {
    Set<Term.Column> read = new LinkedHashSet<>();
    branches.forEach(
        branch -> read.addAll(Correlation.outerVariables(branch, branch.correlation())));
    List<Term.Column> all = new ArrayList<>(variables);
    List<Term> links = new ArrayList<>();
    for (Term.Column variable : read) {
      Term.Column copy = outer.variables().like(variable);
      all.add(copy);
      links.add(Correlation.link(copy, variable));
    }
    Schema schema = Relation.schema(all);
    List<Plan> inputs = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      Relation branch = Correlation.copying(branches.get(i), read);
      List<Term> terms =
          Relation.<Term>concat(columns.get(i), read).stream()
              .map(term -> branch.positional(Correlation.local(branch, term)))
              .toList();
      inputs.add(new Plan.Project(branch.plan(), terms, schema));
    }
    return new Relation(outer, new Plan.Union(inputs, schema), all, links, List.of());
  }
}
