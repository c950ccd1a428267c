package dev.millrace.runtime.model;

/**
 * What can be edited in the transform under test, apart from names.
 *
 * @param factor multiplies each amount, so that rows of other code show
 */
record Code(Shape shape, int factor, boolean quarantines, boolean allowsRetention) {
  Row apply(Row row) {
    boolean deletes = shape.hasKeys() && row.id() % 5 == 0;
    return new Row(row.id(), row.key(), row.at(), row.part(), row.amount() * factor, deletes);
  }

  Code withShape(Shape other) {
    return new Code(other, factor, quarantines, allowsRetention);
  }

  Code withNextFactor() {
    return new Code(shape, factor + 1, quarantines, allowsRetention);
  }

  Code withQuarantine() {
    return new Code(shape, factor, true, allowsRetention);
  }

  Code withRetention() {
    return new Code(shape, factor, quarantines, true);
  }
}
