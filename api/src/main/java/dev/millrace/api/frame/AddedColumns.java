package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.NestedRules;
import java.util.List;
import java.util.stream.Stream;

/** Grows a plan by the window and explode columns that one operation's expressions need. */
class AddedColumns {
  private Plan plan;
  private boolean windowed;
  private boolean exploded;

  AddedColumns(Plan plan) {
    this.plan = plan;
  }

  Plan plan() {
    return plan;
  }

  Term explode(Term array, boolean outer) {
    exploded = true;
    return grow(
        new Plan.Explode(
            plan, array, outer, plus("explode(" + array + ")", NestedRules.elementType(array))));
  }

  /** Calls over one window share a node, and so one sort. */
  Term window(List<Term> partitionBy, List<SortKey> orderBy, WindowCall call, String name) {
    Schema schema = plus(name, call.type());
    boolean extend = windowed;
    windowed = true;
    if (extend
        && plan instanceof Plan.Window last
        && last.partitionBy().equals(partitionBy)
        && last.orderBy().equals(orderBy)
        && call.terms().stream()
            .allMatch(term -> term.columns().length() <= last.input().schema().size())) {
      List<WindowCall> calls = Stream.concat(last.calls().stream(), Stream.of(call)).toList();
      return grow(new Plan.Window(last.input(), partitionBy, orderBy, calls, schema));
    }
    return grow(new Plan.Window(plan, partitionBy, orderBy, List.of(call), schema));
  }

  private Schema plus(String name, Type type) {
    return plan.schema().plus(List.of(new Field(name, type)));
  }

  private Term grow(Plan grown) {
    if (windowed && exploded) {
      throw new SchemaException(
          "a window and explode in one step could mean either order; use two steps");
    }
    plan = grown;
    return Term.Column.of(plan.schema(), plan.schema().size() - 1);
  }
}
