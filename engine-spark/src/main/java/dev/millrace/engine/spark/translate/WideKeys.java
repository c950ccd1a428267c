package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gives Spark a join on very many columns as a join on one struct. */
final class WideKeys {
  private WideKeys() {}

  static Term packed(Plan.Join join) {
    int width = join.left().schema().size();
    List<Term> left = new ArrayList<>();
    List<Term> right = new ArrayList<>();
    List<Term> others = new ArrayList<>();
    for (Term part : Terms.conjuncts(join.condition())) {
      List<Term> sides = sides(part, width);
      if (!sides.isEmpty()) {
        left.add(sides.get(0));
        right.add(sides.get(1));
      }
      if (sides.isEmpty()) {
        others.add(part);
      } else if (Terms.is(part, ScalarFunction.EQ)) {
        // Inside a struct, null equals null.
        others.add(Terms.condition(ScalarFunction.IS_NOT_NULL, sides.get(0)));
      }
    }
    if (left.size() <= TermTranslator.MOST_PARTS) {
      return join.condition();
    }
    others.add(0, Terms.condition(ScalarFunction.EQ, struct(left), struct(right)));
    return Terms.and(others);
  }

  /** The left and the right column of an equality between the join's sides, or none. */
  private static List<Term> sides(Term part, int width) {
    if (!Terms.is(part, ScalarFunction.EQ) && !Terms.is(part, ScalarFunction.EQ_NULL_SAFE)) {
      return List.of();
    }
    if (part.arguments().get(0) instanceof Term.Column a
        && part.arguments().get(1) instanceof Term.Column b
        && a.type().equals(b.type())
        && (a.index() < width) != (b.index() < width)) {
      return a.index() < width ? List.of(a, b) : List.of(b, a);
    }
    return List.of();
  }

  private static Term struct(List<Term> columns) {
    List<Field> fields =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Field("_" + i, columns.get(i).type()))
            .toList();
    return new Term.Call(ScalarFunction.STRUCT, columns, new Type.Struct(fields));
  }
}
