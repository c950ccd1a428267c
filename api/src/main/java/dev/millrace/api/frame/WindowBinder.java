package dev.millrace.api.frame;

import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.Numbers;
import dev.millrace.api.typing.Operands;
import java.util.List;

/** Checks one function over one window. */
final class WindowBinder {
  private final Binder binder;
  private final AddedColumns added;
  private final WindowSpec.Bounds bounds;
  private final List<Term> partitionBy;
  private final List<SortKey> orderBy;
  private String name = "";

  WindowBinder(Binder binder, AddedColumns added, WindowSpec window) {
    this.binder = binder;
    this.added = added;
    this.bounds = window.bounds();
    this.partitionBy = window.partitions().stream().map(binder::key).toList();
    this.orderBy = window.order().stream().map(binder::sortKey).toList();
  }

  Term bind(Node over) {
    Node function = over.argument(0).core();
    List<Term> arguments = binder.bind(function.arguments());
    name = function.name();
    return Binder.checked(over, () -> apply(function.operation(), arguments));
  }

  private Term apply(Operation operation, List<Term> arguments) {
    if (operation instanceof Operation.Aggregate aggregate) {
      return aggregate.function() == AggregateFunction.COUNT_DISTINCT
          ? countDistinct(arguments)
          : framed(aggregate.function(), arguments, bounds);
    }
    if (!(operation instanceof Operation.Positional function)) {
      throw new SchemaException("over() goes directly after an aggregate or a window function");
    }
    if (orderBy.isEmpty()) {
      throw new SchemaException("the window needs an orderBy");
    }
    return switch (function) {
      case ROW_NUMBER -> add(WindowCall.Ranking.ROW_NUMBER);
      case RANK -> add(WindowCall.Ranking.RANK);
      case DENSE_RANK -> add(WindowCall.Ranking.DENSE_RANK);
      case PERCENT_RANK -> percentRank();
      case CUME_DIST ->
          Calls.of(
              ScalarFunction.DIVIDE,
              count(WindowSpec.Bounds.SO_FAR),
              count(WindowSpec.Bounds.WHOLE));
      case NTILE -> ntile(Operands.constant(arguments.get(0), Integer.class));
      case LAG -> shift(arguments, -1);
      case LEAD -> shift(arguments, 1);
      case FIRST -> edge(AggregateFunction.MIN_BY, arguments);
      case LAST -> edge(AggregateFunction.MAX_BY, arguments);
    };
  }

  private Term ntile(int buckets) {
    if (buckets < 1) {
      throw new SchemaException("it needs at least one bucket");
    }
    return add(new WindowCall.Ntile(buckets));
  }

  private Term percentRank() {
    Term one = new Term.Literal(1, Type.INT);
    Term before = Calls.of(ScalarFunction.SUBTRACT, add(WindowCall.Ranking.RANK), one);
    Term others = Calls.of(ScalarFunction.SUBTRACT, count(WindowSpec.Bounds.WHOLE), one);
    return Calls.of(ScalarFunction.DIVIDE, before, Calls.of(ScalarFunction.GREATEST, others, one));
  }

  private Term shift(List<Term> arguments, int direction) {
    Term value = arguments.get(0);
    int rows = direction * Operands.constant(arguments.get(1), Integer.class);
    Term fallback = Casts.implicit(arguments.get(2), value.type());
    if (fallback instanceof Term.Literal literal) {
      return add(new WindowCall.Shift(value, rows, literal));
    }
    Term shifted = add(new WindowCall.Shift(value, rows, new Term.Literal(null, value.type())));
    Term inside =
        add(
            new WindowCall.Shift(
                new Term.Literal(true, Type.BOOLEAN), rows, new Term.Literal(false, Type.BOOLEAN)));
    return Calls.of(ScalarFunction.CASE, inside, shifted, fallback);
  }

  /** The value at the frame's least or greatest row number. */
  private Term edge(AggregateFunction function, List<Term> arguments) {
    Term value = arguments.get(0);
    Term position = add(WindowCall.Ranking.ROW_NUMBER);
    if (Operands.constant(arguments.get(1), Boolean.class)) {
      position =
          Calls.of(ScalarFunction.CASE, Calls.of(ScalarFunction.IS_NOT_NULL, value), position);
    }
    return framed(function, List.of(value, position), bounds);
  }

  private Term countDistinct(List<Term> arguments) {
    if (arguments.size() > 1) {
      throw new SchemaException("over a window it takes one argument; combine them with struct()");
    }
    return Casts.to(
        Calls.of(ScalarFunction.SIZE, framed(AggregateFunction.COLLECT_SET, arguments, bounds)),
        Type.LONG);
  }

  private Term count(WindowSpec.Bounds frame) {
    return framed(AggregateFunction.COUNT, List.of(), frame);
  }

  private Term framed(AggregateFunction function, List<Term> arguments, WindowSpec.Bounds frame) {
    boolean whole =
        frame.start() == Window.unboundedPreceding() && frame.end() == Window.unboundedFollowing();
    if (orderBy.isEmpty() && !whole) {
      throw new SchemaException("a window frame needs an orderBy");
    }
    frame.offsets().forEach(offset -> requireOffset(frame.unit(), offset));
    WindowCall.Unit unit = whole ? WindowCall.Unit.ROWS : frame.unit();
    return add(
        new WindowCall.Framed(
            AggregateRules.of(function, arguments, null), unit, frame.start(), frame.end()));
  }

  private void requireOffset(WindowCall.Unit unit, long offset) {
    Type key = orderBy.get(0).term().type();
    boolean range = unit == WindowCall.Unit.RANGE;
    if (range && (orderBy.size() > 1 || !(key.kind().isNumeric() || key.equals(Type.DATE)))) {
      throw new SchemaException(
          "rangeBetween needs one order key that is a number or a date; for a timestamp, order by unixTimestamp()");
    }
    Type counted = range && key.kind().isNumeric() ? key : Type.INT;
    if (Numbers.exactly(Math.abs(offset), counted) == null) {
      throw new SchemaException("the frame's bound " + offset + " does not fit in " + counted);
    }
  }

  private Term add(WindowCall call) {
    return added.window(partitionBy, orderBy, call, name);
  }
}
