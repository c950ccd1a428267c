package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.InputHandle;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.plan.BatchRule;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.Once;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a transform's inputs in each read mode, after their checks. */
final class InputViews {
  /**
   * @param complete whether the added rows are all there are
   * @param batches the added rows in the pieces in which they came, where an incremental transform
   *     reads them
   */
  private record View(
      Supplier<Plan> added,
      Supplier<Plan> previous,
      Supplier<Plan> current,
      boolean complete,
      Supplier<List<Source>> batches) {
    /** The current rows get a node of their own, since a plan's nodes tell which rows it takes. */
    static View of(Plan all, Supplier<List<Source>> batches) {
      return new View(
          () -> all,
          () -> Frames.emptyPlan(all.schema()),
          () ->
              all instanceof Plan.Scan scan
                  ? new Plan.Scan(scan.source())
                  : new Plan.Filter(all, new Term.Literal(true, Type.BOOLEAN)),
          true,
          batches);
    }
  }

  private final Step step;
  private final StepEngine engine;
  private final Map<String, Supplier<Verdicts.Rejects>> badRows = new LinkedHashMap<>();
  private final Map<String, View> views = new HashMap<>();
  private final Map<String, Supplier<Plan>> removed = new HashMap<>();
  private final Map<String, @Nullable Object> values = new HashMap<>();
  private final Map<Plan, BatchRule.Role> roles =
      Collections.synchronizedMap(new IdentityHashMap<>());

  /**
   * {@code resumed} has, by alias, the inputs that an incremental run reads from where it left off.
   */
  InputViews(
      Step step,
      StepEngine engine,
      Situations situations,
      Map<String, PinnedInput.Progress> resumed,
      Function<Binding.FromResult, @Nullable Object> results) {
    this.step = step;
    this.engine = engine;
    for (InputSpec input : step.definition().inputs()) {
      Binding binding = requireNonNull(step.inputs().get(input.name()));
      if (binding instanceof Binding.FromResult result) {
        Object value = results.apply(result);
        if (input.delivery() == InputSpec.Delivery.VALUE) {
          values.put(input.name(), value);
        } else {
          views.put(input.name(), View.of((Plan) requireNonNull(value), List::of));
        }
        continue;
      }
      String alias = Situations.alias(binding);
      PinnedInput.Progress progress = resumed.get(alias);
      if (progress == null || input.snapshot()) {
        PinnedInput pinned = situations.pin(step, binding);
        if (progress == null) {
          noteBadRows(input, binding, pinned::badRows);
        }
        Plan all = new Plan.Scan(progress == null ? pinned.all() : progress.current());
        boolean rereads =
            !step.definition().checks().isEmpty() || step.definition().outputs().size() > 1;
        views.put(
            input.name(),
            View.of(
                pinned.hasVersions() || !rereads ? all : engine.retain(all),
                isAdded(input) ? () -> situations.of(step).readings().batches(alias) : List::of));
      } else {
        noteBadRows(input, binding, progress::addedBadRows);
        progress
            .removed()
            .filter(rows -> input.changes())
            .ifPresent(
                rows -> removed.put(input.name(), Once.of(() -> lostRows(alias, rows, progress))));
        views.put(
            input.name(),
            new View(
                Once.of(() -> newRows(alias, progress, input.changes())),
                scan(progress::previous),
                scan(progress::current),
                false,
                () -> progress.removed().isEmpty() ? progress.batches(true) : List.of()));
      }
    }
  }

  /**
   * The rows that the input did not have before, judged on all columns or on those that it had then
   * too.
   */
  private Plan newRows(String alias, PinnedInput.Progress progress, boolean onAllColumns) {
    Frame added = engine.frame(alias, new Plan.Scan(progress.added()));
    Source removed = progress.removed().orElse(null);
    List<Field> shared =
        added.schema().fields().stream()
            .filter(
                field ->
                    removed != null && (onAllColumns || removed.schema().contains(field.name())))
            .toList();
    if (removed == null || shared.isEmpty()) {
      return added.plan();
    }
    Frame earlier = Frames.conform(engine.frame(alias, new Plan.Scan(removed)), new Schema(shared));
    return engine.retain(Frames.exceptAll(added, earlier).plan());
  }

  /** The rows of replaced files that were not merely written again. */
  private Plan lostRows(String alias, Source replaced, PinnedInput.Progress progress) {
    Frame added = engine.frame(alias, new Plan.Scan(progress.added()));
    Frame earlier = Frames.conform(engine.frame(alias, new Plan.Scan(replaced)), added.schema());
    return engine.retain(Frames.exceptAll(earlier, added).plan());
  }

  private InputViews(InputViews other) {
    this.step = other.step;
    this.engine = other.engine;
    views.putAll(other.views);
    removed.putAll(other.removed);
    values.putAll(other.values);
  }

  private void noteBadRows(InputSpec input, Binding binding, Supplier<Source> rows) {
    if (binding instanceof Binding.FromSource source) {
      source
          .spec()
          .quarantine()
          .map(DatasetName::new)
          .filter(step.definition().quarantines()::contains)
          .ifPresent(
              quarantine ->
                  badRows.putIfAbsent(
                      source.alias(),
                      () ->
                          new Verdicts.Rejects(
                              quarantine,
                              CheckSpec.Side.INPUT,
                              input.name(),
                              engine.frame(input.name(), scanOfAny(rows.get())))));
    }
  }

  private static Plan scanOfAny(Source rows) {
    return rows.estimatedRows().orElse(1) == 0
        ? Frames.emptyPlan(rows.schema())
        : new Plan.Scan(rows);
  }

  /** The sources' rows that cannot be read, where this transform writes their quarantine. */
  List<Verdicts.Rejects> badRows() {
    return badRows.values().stream().map(Supplier::get).toList();
  }

  private boolean isAdded(InputSpec input) {
    return step.definition().incremental().isPresent()
        && !input.snapshot()
        && input.delivery() != InputSpec.Delivery.VALUE;
  }

  /** The inputs that read one of these sources or datasets. */
  Set<String> named(Set<String> aliases) {
    return step.inputs().entrySet().stream()
        .filter(
            input ->
                input.getValue() instanceof Binding.FromResult
                    ? !aliases.isEmpty() && step.definition().incremental().isEmpty()
                    : aliases.contains(Situations.alias(input.getValue())))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** Makes these the added rows of one input, and leaves the others with none. */
  void addOnly(String name, Frame rows) {
    badRows.clear();
    removed.clear();
    for (InputSpec input : step.definition().inputs()) {
      if (isAdded(input)) {
        View view = view(input.name());
        Schema schema = view.added().get().schema();
        Plan added =
            input.name().equals(name)
                ? Frames.conform(rows, schema).plan()
                : Frames.emptyPlan(schema);
        views.put(
            input.name(), new View(() -> added, view.previous(), view.current(), false, List::of));
      }
    }
  }

  /** The one input whose batches are all that tells the transform's runs apart, if there is one. */
  Optional<String> soleAddedInput() {
    List<InputSpec> added = step.definition().inputs().stream().filter(this::isAdded).toList();
    return added.size() == 1 && added.get(0).delivery() == InputSpec.Delivery.FRAME
        ? Optional.of(added.get(0).name())
        : Optional.empty();
  }

  /** These inputs once for each batch of one of them. */
  List<InputViews> byBatch(String input) {
    List<InputViews> all = new ArrayList<>();
    for (Frame batch : batches(input)) {
      InputViews one = new InputViews(this);
      one.views.put(input, View.of(batch.plan(), List::of));
      all.add(one);
    }
    return all;
  }

  private List<Frame> batches(String input) {
    return view(input).batches().get().stream()
        .map(batch -> engine.frame(input, new Plan.Scan(batch)))
        .toList();
  }

  /** Which rows a node stands for, if the transform was given it. */
  BatchRule.Role roleOf(Plan node) {
    return roles.getOrDefault(node, BatchRule.Role.OTHER);
  }

  Object toUser(String name, Plan rows, BatchRule.Role role) {
    roles.put(rows, role);
    return engine.toUser(name, rows);
  }

  private static Supplier<Plan> scan(Supplier<Source> source) {
    return Once.of(() -> new Plan.Scan(source.get()));
  }

  /** Judges an input's checks, and takes out the rows that they drop or quarantine. */
  void check(InputSpec spec, Checker checker) {
    if (checker.isEmpty()) {
      return;
    }
    String input = spec.name();
    View view = view(input);
    Frame given = engine.frame(input, view.added().get());
    checker.judgeSchema(given.schema());
    Frame screened =
        checker.screenKeysInOrder(
            checker.screen(given),
            () -> Frames.numbered(view.complete() ? batches(input) : List.of()));
    Supplier<Frame> current = () -> engine.frame(input, view.current().get());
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
                            checker.withoutBrokenRows(engine.frame(input, rows.get())))
                        .plan());
    View checked =
        view.complete()
            ? View.of(added.plan(), view.batches())
            : new View(
                added::plan,
                cleaned.apply(view.previous()),
                cleaned.apply(view.current()),
                false,
                view.batches());
    views.put(input, checked);
    removed.computeIfPresent(
        input,
        (name, rows) ->
            Once.of(() -> checker.withoutBrokenRows(engine.frame(input, rows.get())).plan()));
    checker.judgeKeys(() -> current(input));
    checker.judgeAggregates(() -> current(input));
  }

  /** All rows of an input. */
  Frame current(String input) {
    return engine.frame(input, view(input).current().get());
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
      case FRAME -> new Handle(input).added();
      case HANDLE -> new Handle(input);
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
    private final boolean isAdded;
    private final boolean takesChanges;

    Handle(InputSpec input) {
      this.name = input.name();
      this.view = view(name);
      this.isAdded = isAdded(input);
      this.takesChanges = input.changes();
    }

    @Override
    public Object added() {
      return toUser(
          name, view.added().get(), isAdded ? BatchRule.Role.ADDED : BatchRule.Role.WHOLE);
    }

    @Override
    public Object removed() {
      if (!takesChanges) {
        throw new MillraceException(
            "Input '"
                + name
                + "' has no removed rows to give. Declare it with @Input(changes = true).");
      }
      Plan rows =
          removed.getOrDefault(name, () -> Frames.emptyPlan(view.added().get().schema())).get();
      return toUser(name, rows, BatchRule.Role.PREVIOUS);
    }

    @Override
    public Object previous() {
      return toUser(name, view.previous().get(), BatchRule.Role.PREVIOUS);
    }

    @Override
    public Object current() {
      return toUser(name, view.current().get(), BatchRule.Role.WHOLE);
    }
  }
}
