package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** TRANSFORM, FILTER and EXISTS: the body is evaluated on a batch with a row for each element. */
final class PerElement implements Kernel {
  private final Term.Call call;
  private final Kernel arrays;

  /** The columns that the body reads. In its batch, the element and the index follow them. */
  private final List<Integer> captured;

  private final Kernel body;

  /** Whether elements after the first true must not be evaluated. */
  private final boolean stopsEarly;

  PerElement(Term.Call call) {
    this.call = call;
    this.arrays = TermCompiler.ROWS.compile(call.arguments().get(0));
    Term written = call.arguments().get(1);
    this.captured = written.columns().stream().boxed().toList();
    Term term = Terms.onto(written.columns()).apply(written);
    for (int i = 2; i < call.arguments().size(); i++) {
      Term variable = call.arguments().get(i);
      term =
          replace(
              term,
              variable,
              new Term.Column(captured.size() + i - 2, variable.toString(), variable.type()));
    }
    this.body = TermCompiler.ROWS.compile(term);
    this.stopsEarly = call.function() == ScalarFunction.EXISTS && Fallibility.canFail(written);
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector lists = arrays.evaluate(batch);
    List<List<?>> elements = new ArrayList<>();
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (int row = 0; row < batch.rows(); row++) {
      elements.add(lists.get(row) instanceof List<?> list ? list : List.of());
      values.add(new ArrayList<>());
    }
    int[] open =
        IntStream.range(0, batch.rows()).filter(row -> !elements.get(row).isEmpty()).toArray();
    while (open.length > 0) {
      evaluateNext(batch, open, elements, values);
      open =
          IntStream.of(open)
              .filter(row -> isUndecided(elements.get(row), values.get(row)))
              .toArray();
    }
    VectorBuilder results = new VectorBuilder(call.type(), batch.rows());
    for (int row = 0; row < batch.rows(); row++) {
      results.add(lists.isNull(row) ? null : result(elements.get(row), values.get(row)));
    }
    return results.build();
  }

  /** Adds to the values of the open rows those of all their elements, or only of the next. */
  private void evaluateNext(
      Batch batch, int[] open, List<List<?>> elements, List<List<@Nullable Object>> values) {
    IntStream.Builder owners = IntStream.builder();
    VectorBuilder element = new VectorBuilder(call.arguments().get(2).type(), open.length);
    VectorBuilder index = new VectorBuilder(Type.INT, open.length);
    for (int row : open) {
      int from = values.get(row).size();
      for (int i = from; i < (stopsEarly ? from + 1 : elements.get(row).size()); i++) {
        owners.add(row);
        element.add(elements.get(row).get(i));
        index.add(i);
      }
    }
    int[] rows = owners.build().toArray();
    List<Vector> columns =
        new ArrayList<>(batch.select(captured).take(rows, rows.length).columns());
    columns.add(element.build());
    columns.add(index.build());
    Vector computed = body.evaluate(new Batch(rows.length, columns));
    for (int i = 0; i < rows.length; i++) {
      values.get(rows[i]).add(computed.get(i));
    }
  }

  private static boolean isUndecided(List<?> elements, List<@Nullable Object> values) {
    return values.size() < elements.size() && !Objects.equals(values.get(values.size() - 1), true);
  }

  private @Nullable Object result(List<?> elements, List<@Nullable Object> values) {
    if (call.function() == ScalarFunction.TRANSFORM) {
      return Collections.unmodifiableList(values);
    }
    if (call.function() == ScalarFunction.FILTER) {
      return IntStream.range(0, values.size())
          .filter(i -> Objects.equals(values.get(i), true))
          .mapToObj(elements::get)
          .toList();
    }
    if (values.contains(true)) {
      return true;
    }
    return values.contains(null) ? null : false;
  }

  private static Term replace(Term term, Term variable, Term column) {
    if (term.equals(variable)) {
      return column;
    }
    List<Term> arguments = new ArrayList<>(term.arguments());
    boolean hidden =
        term instanceof Term.Call inner
            && inner.function().bindsVariables()
            && arguments.subList(2, arguments.size()).contains(variable);
    arguments
        .subList(0, hidden ? 1 : arguments.size())
        .replaceAll(argument -> replace(argument, variable, column));
    return term.withArguments(arguments);
  }
}
