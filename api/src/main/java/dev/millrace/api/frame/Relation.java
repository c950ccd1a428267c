package dev.millrace.api.frame;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A plan with a {@link Slot} for each of its columns, and the inputs that it was made from. */
final class Relation {
  /** A frame that came from outside, and when. */
  record Origin(String label, Plan plan, Instant opened) {}

  private final Plan plan;
  private final List<Slot> slots;
  private final List<Origin> origins;

  private Relation(Plan plan, List<Slot> slots, List<Origin> origins) {
    this.plan = plan;
    this.slots = slots;
    this.origins = origins;
  }

  static Relation of(String label, Plan plan, Instant now) {
    return new Relation(plan, freshSlots(plan), List.of(new Origin(label, plan, now)));
  }

  /** The plan with its hidden columns. */
  Plan plan() {
    return plan;
  }

  List<Slot> slots() {
    return slots;
  }

  List<Origin> origins() {
    return origins;
  }

  /**
   * Whether a node was given from outside, and so says nothing of what this transform asked for.
   */
  @SuppressWarnings("ReferenceEquality") // Plans are known by identity.
  boolean isInput(Plan node) {
    return origins.stream().anyMatch(origin -> origin.plan() == node);
  }

  Selected column(int index) {
    Term.Column term = Term.Column.of(plan.schema(), index);
    return new Selected(term.name(), term, slots.get(index));
  }

  /** Every column, hidden or not, in a list that the caller may change. */
  List<Selected> columns() {
    List<Selected> columns = new ArrayList<>(slots.size() + 1);
    for (int index = 0; index < slots.size(); index++) {
      columns.add(column(index));
    }
    return columns;
  }

  List<Selected> visibleColumns() {
    List<Selected> columns = columns();
    columns.removeIf(column -> column.slot().hidden());
    return columns;
  }

  Relation withoutHidden() {
    return slots.stream().anyMatch(Slot::hidden) ? project(plan, visibleColumns()) : this;
  }

  /** The same columns over other rows. Columns that {@code rows} adds at the end are left out. */
  Relation over(Plan rows) {
    return rows.schema().size() == slots.size()
        ? new Relation(rows, slots, origins)
        : project(rows, columns());
  }

  Relation with(Plan newPlan, List<Slot> newSlots) {
    return new Relation(newPlan, newSlots, origins);
  }

  Relation withNewColumns(Plan newPlan) {
    return with(newPlan, freshSlots(newPlan));
  }

  Relation project(Plan input, List<Selected> columns) {
    Schema schema = new Schema(Selected.fields(columns));
    List<Term> terms = Selected.terms(columns);
    Plan projected =
        schema.equals(input.schema()) && Terms.areAllColumns(terms, input.schema().size())
            ? input
            : new Plan.Project(input, terms, schema);
    return with(projected, columns.stream().map(Selected::slot).toList());
  }

  Relation alsoFrom(Relation other) {
    List<Origin> all = new ArrayList<>(origins);
    other.origins.stream().filter(origin -> !isInput(origin.plan())).forEach(all::add);
    return new Relation(plan, slots, all);
  }

  private static List<Slot> freshSlots(Plan plan) {
    return Stream.generate(Slot::fresh).limit(plan.schema().size()).toList();
  }
}
