package dev.millrace.sql.relation;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.typing.Operands;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The queries around a subquery, whose variables it may read. */
public final class Outer {
  private final Variables variables;
  private final Plan oneRow;
  private final List<Relation> enclosing;

  public Outer(Variables variables) {
    this(
        variables,
        new Plan.Scan(
            MemorySource.ofRows(
                "values", Schema.of(new Field("row", Type.INT)), List.of(List.of(0)))),
        List.of());
  }

  private Outer(Variables variables, Plan oneRow, List<Relation> enclosing) {
    this.variables = variables;
    this.oneRow = oneRow;
    this.enclosing = enclosing;
  }

  Variables variables() {
    return variables;
  }

  /** What a query with no {@code FROM} reads. */
  Relation oneRow() {
    return Relation.of(this, oneRow, List.of(variables.create("row", Type.INT)));
  }

  /** The surroundings of a subquery of {@code relation}. */
  Outer within(Relation relation) {
    return new Outer(
        variables, oneRow, Stream.concat(Stream.of(relation), enclosing.stream()).toList());
  }

  /**
   * Every combination of values that the outer variables can have.
   *
   * @param copies for each outer variable, the variable that holds it in the result
   */
  Relation domain(Map<Term.Column, Term.Column> copies) {
    Set<Term.Column> missing = new LinkedHashSet<>(copies.keySet());
    Relation domain = null;
    for (Relation owner : enclosing) {
      Map<Term.Column, Term> keys = new LinkedHashMap<>();
      for (Term.Column variable : owner.variables()) {
        if (missing.remove(variable)) {
          keys.put(copies.get(variable), Operands.comparable(variable));
        }
      }
      if (!keys.isEmpty()) {
        Relation values =
            Relation.of(this, owner.plan(), owner.variables()).aggregate(keys, Map.of());
        domain = domain == null ? values : domain.join(JoinType.INNER, values, Conditions.TRUE);
      }
    }
    if (domain == null || !missing.isEmpty()) {
      throw new SchemaException(
          "a subquery cannot read the outer columns " + missing + " from this place");
    }
    return domain;
  }
}
