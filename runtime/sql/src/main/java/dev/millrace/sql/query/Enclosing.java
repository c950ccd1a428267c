package dev.millrace.sql.query;

import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.relation.Variables;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A subquery's view of the clause that it stands in. */
final class Enclosing {
  private final Clause clause;
  private final Set<Term.Column> seen = new HashSet<>();
  private final Set<Term.Column> read = new LinkedHashSet<>();

  Enclosing(Clause clause) {
    this.clause = clause;
  }

  Optional<Term> find(List<String> path) {
    Optional<Term> found = clause.find(path);
    found.ifPresent(term -> seen.addAll(Variables.in(term)));
    return found;
  }

  Optional<List<Column>> star(List<String> owner) {
    Optional<List<Column>> found = clause.findStar(owner);
    found.ifPresent(columns -> columns.forEach(column -> seen.addAll(Variables.in(column.term()))));
    return found;
  }

  /** Notes that the subquery needs these values of each outer row. */
  void read(Collection<Term> terms) {
    Variables.in(terms).stream().filter(seen::contains).forEach(read::add);
  }

  /** An aggregate of outer columns alone is computed by the outer query, over its own rows. */
  Optional<Term> aggregate(AggregateCall call) {
    Set<Term.Column> arguments = Variables.in(call.terms());
    if (arguments.isEmpty() || !seen.containsAll(arguments)) {
      return Optional.empty();
    }
    Term value = clause.aggregate(call);
    read.addAll(Variables.in(value));
    return Optional.of(value);
  }

  List<Term.Column> variablesRead() {
    return List.copyOf(read);
  }
}
