package dev.millrace.api.optimize;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Some inputs of {@link InnerJoins}, joined.
 *
 * @param layout for each of the plan's columns, its position among the columns of all inputs
 * @param columns the same positions, as a set
 */
record JoinedInputs(Plan plan, List<Integer> layout, BitSet columns, Estimate size) {
  static JoinedInputs of(Plan input, int offset, Estimate size) {
    BitSet columns = Terms.span(offset, offset + input.schema().size());
    return new JoinedInputs(input, columns.stream().boxed().toList(), columns, size);
  }

  BitSet columnsWith(JoinedInputs other) {
    BitSet both = (BitSet) columns.clone();
    both.or(other.columns);
    return both;
  }

  JoinedInputs join(JoinedInputs right, List<Term> conditions, Estimate joined) {
    List<Integer> both = Stream.concat(layout.stream(), right.layout.stream()).toList();
    Plan join =
        new Plan.Join(
            plan,
            right.plan,
            JoinType.INNER,
            Terms.move(Terms.and(conditions), both::indexOf),
            plan.schema().plus(right.plan.schema().fields()));
    return new JoinedInputs(join, both, columnsWith(right), joined);
  }

  JoinedInputs filter(List<Term> conditions) {
    return new JoinedInputs(Conditions.filter(plan, own(conditions)), layout, columns, size);
  }

  Plan project(List<Term> outputs, Schema schema) {
    List<Term> terms = own(outputs);
    return schema.equals(plan.schema()) && Terms.areAllColumns(terms, schema.size())
        ? plan
        : new Plan.Project(plan, terms, schema);
  }

  private List<Term> own(List<Term> terms) {
    return terms.stream().map(term -> Terms.move(term, layout::indexOf)).toList();
  }
}
