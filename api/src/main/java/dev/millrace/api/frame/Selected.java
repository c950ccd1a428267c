package dev.millrace.api.frame;

import dev.millrace.api.plan.Term;
import java.util.List;

/** A column that an operation is about to make. */
record Selected(String name, Term term, Slot slot) {
  static Selected computed(String name, Term term) {
    return new Selected(name, term, Slot.fresh());
  }

  Selected named(String newName) {
    return new Selected(newName, term, slot);
  }

  Selected withTerm(Term newTerm) {
    return new Selected(name, newTerm, slot);
  }

  Selected withSlot(Slot newSlot) {
    return new Selected(name, term, newSlot);
  }

  static List<Term> terms(List<Selected> columns) {
    return columns.stream().map(Selected::term).toList();
  }

  static List<Field> fields(List<Selected> columns) {
    return columns.stream().map(column -> new Field(column.name, column.term.type())).toList();
  }
}
