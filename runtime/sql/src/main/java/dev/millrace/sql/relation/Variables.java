package dev.millrace.sql.relation;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes the variables of one statement. A variable is a {@link Term.Column} whose index is a serial
 * number instead of a position, so it means the same column wherever operators move it.
 */
public final class Variables {
  private static final int MOST = 500_000;

  private int next;

  public Term.Column create(String name, Type type) {
    if (next == MOST) {
      throw new SchemaException(
          "the query has more than " + MOST + " columns in all its steps. Split it into views");
    }
    return new Term.Column(next++, name, type);
  }

  /** A new variable that can hold the term's value. */
  public Term.Column like(Term term) {
    return create(term instanceof Term.Column column ? column.name() : "value", term.type());
  }

  /** The variables that the terms read, in order of first use. */
  public static Set<Term.Column> in(Collection<? extends Term> terms) {
    Set<Term.Column> found = new LinkedHashSet<>();
    terms.forEach(term -> collect(term, found));
    return found;
  }

  public static Set<Term.Column> in(Term term) {
    return in(List.of(term));
  }

  private static void collect(Term term, Set<Term.Column> found) {
    if (term instanceof Term.Column column) {
      found.add(column);
    }
    for (Term argument : term.arguments()) {
      collect(argument, found);
    }
  }
}
