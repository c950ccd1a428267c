package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.InputHandle;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.Once;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of a transform's inputs in each read mode, after their checks. */
final class InputViews {
  /** {@code complete} says that the added rows are all there are. */
  private record View(
      Supplier<Plan> added, Supplier<Plan> previous, Supplier<Plan> current, boolean complete) {
    static View of(Plan all) {
      return new View(() -> all, () -> Frames.emptyPlan(all.schema()), () -> all, true);
    }
  }

  private final Step step;
  private final Bench bench;
  private final Map<String, View> views = new HashMap<>();
  private final Map<String, @Nullable Object> values = new HashMap<>();

  /**
   * {@code resumed} has, by alias, the inputs that an incremental run reads from where it left off.
   */
  InputViews(
      Step step,
      Bench bench,
      Situations situations,
      Map<String, PinnedInput.Progress> resumed,
      Function<Binding.FromResult, @Nullable Object> results) {
    this.step = step;
    this.bench = bench;
    for (InputSpec input : step.definition().inputs()) {
      Binding binding = requireNonNull(step.inputs().get(input.name()));
      if (binding instanceof Binding.FromResult result) {
        Object value = results.apply(result);
        if (input.delivery() == InputSpec.Delivery.VALUE) {
          values.put(input.name(), value);
        } else {
          views.put(input.name(), View.of((Plan) requireNonNull(value)));
        }
        continue;
      }
      PinnedInput.Progress progress = resumed.get(Situations.alias(binding));
      if (progress == null || input.snapshot()) {
        PinnedInput pinned = situations.pin(step, binding);
        Plan all = new Plan.Scan(progress == null ? pinned.all() : progress.current());
        boolean rereads =
            !step.definition().checks().isEmpty() || step.definition().outputs().size() > 1;
        views.put(
            input.name(), View.of(pinned.hasVersions() || !rereads ? all : bench.retain(all)));
      } else {
        views.put(
            input.name(),
            new View(
                scan(progress::added), scan(progress::previous), scan(progress::current), false));
      }
    }
  }

  private static Supplier<Plan> scan(Supplier<Source> source) {
    return Once.of(() -> new Plan.Scan(source.get()));
  }

  /** Judges an input's checks, and takes out the rows that they drop or quarantine. */
  void check(String input, Checker checker) {
    View view = view(input);
    Frame given = bench.frame(input, view.added().get());
    checker.judgeSchema(given.schema());
    Frame screened = checker.screen(given);
    Supplier<Frame> current = () -> bench.frame(input, view.current().get());
    Frame added =
        checker.screenKeys(
            screened,
            view.complete() ? () -> screened : () -> checker.withoutBrokenRows(current.get()));
    UnaryOperator<Supplier<Plan>> cleaned =
        rows ->
            Once.of(
                () ->
                    checker
                        .withoutRepeatedKeys(
                            checker.withoutBrokenRows(bench.frame(input, rows.get())))
                        .plan());
    View checked =
        view.complete()
            ? View.of(added.plan())
            : new View(
                added::plan, cleaned.apply(view.previous()), cleaned.apply(view.current()), false);
    views.put(input, checked);
    checker.judgeKeys(() -> current(input));
    checker.judgeAggregates(() -> current(input));
  }

  /** All rows of an input. */
  Frame current(String input) {
    return bench.frame(input, view(input).current().get());
  }

  /** What the transform's parameter gets. */
  @Nullable Object argument(String name) {
    InputSpec input =
        step.definition().inputs().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() -> unknown(name));
    return switch (input.delivery()) {
      case VALUE -> values.get(name);
      case FRAME -> bench.toUser(name, view(name).added().get());
      case HANDLE -> new Handle(name, view(name));
    };
  }

  private View view(String input) {
    View view = views.get(input);
    if (view == null) {
      throw unknown(input);
    }
    return view;
  }

  private MillraceException unknown(String input) {
    return new MillraceException(
        "The transform has no input '"
            + input
            + "'"
            + Names.hint(input, step.inputs().keySet())
            + ". Its inputs are "
            + step.inputs().keySet()
            + ".");
  }

  private final class Handle implements InputHandle<Object> {
    private final String name;
    private final View view;

    Handle(String name, View view) {
      this.name = name;
      this.view = view;
    }

    @Override
    public Object added() {
      return bench.toUser(name, view.added().get());
    }

    @Override
    public Object previous() {
      return bench.toUser(name, view.previous().get());
    }

    @Override
    public Object current() {
      return bench.toUser(name, view.current().get());
    }
  }
}
