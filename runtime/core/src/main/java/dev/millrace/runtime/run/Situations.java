package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.decide.SavedState;
import dev.millrace.runtime.decide.Situation;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.DatasetState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gathers what a step reads and writes, for a decision. A step keeps the inputs that it was first
 * given, through all its tries.
 */
final class Situations {
  /** A dataset that no build has made yet. */
  static final class NotBuilt extends MillraceException {
    final DatasetName dataset;

    NotBuilt(DatasetName dataset) {
      super("Dataset '" + dataset + "' has no finished build. Run the transform that writes it.");
      this.dataset = dataset;
    }
  }

  private final PinnedData pins;
  private final Topology topology;
  private final boolean preview;
  private final Map<List<Object>, PinnedInput> pinned = new ConcurrentHashMap<>();
  private final Map<Step, Map<String, PinnedInput>> pieces = new ConcurrentHashMap<>();

  /** In a {@code preview}, a transform's own datasets are those of the warehouse underneath. */
  Situations(PinnedData pins, Topology topology, boolean preview) {
    this.preview = preview;
    this.pins = pins;
    this.topology = topology;
  }

  Topology topology() {
    return topology;
  }

  /** The source or dataset behind a binding. */
  PinnedInput pin(Step step, Binding binding) {
    List<Object> key = List.of(step, alias(binding));
    PinnedInput known =
        pieces.getOrDefault(step, Map.of()).getOrDefault(alias(binding), pinned.get(key));
    if (known != null) {
      return known;
    }
    PinnedInput opened =
        binding instanceof Binding.FromSource source
            ? pins.source(source.alias(), source.spec())
            : dataset(((Binding.FromDataset) binding).dataset());
    PinnedInput own = resumes(step, binding) ? opened.resumable(merges(step.definition())) : opened;
    return Objects.requireNonNullElse(pinned.putIfAbsent(key, own), own);
  }

  private static boolean resumes(Step step, Binding binding) {
    return step.definition().incremental().isPresent()
        && step.definition().inputs().stream()
            .anyMatch(
                input -> !input.snapshot() && binding.equals(step.inputs().get(input.name())));
  }

  private static boolean merges(TransformDefinition transform) {
    return transform.outputs().stream()
        .map(OutputSpec::store)
        .filter(Objects::nonNull)
        .allMatch(store -> store.mode() == WriteMode.MERGE || store.mode() == WriteMode.HISTORY);
  }

  /**
   * As {@link #of}, without the new files that one build may not take. {@link #pin} gives the same
   * from then on.
   */
  Situation nextPiece(Step step) {
    pieces.remove(step);
    Situation whole = of(step);
    Map<String, PinnedInput> next = whole.readings().nextPieces();
    if (next.isEmpty()) {
      return whole;
    }
    pieces.put(step, next);
    return of(step);
  }

  /** Whether the last {@link #nextPiece} left files for a later build. */
  boolean hasBacklog(Step step) {
    return pieces.containsKey(step);
  }

  private PinnedInput dataset(DatasetName dataset) {
    return pins.dataset(dataset).orElseThrow(() -> new NotBuilt(dataset));
  }

  static String alias(Binding binding) {
    return binding instanceof Binding.FromSource source
        ? source.alias()
        : ((Binding.FromDataset) binding).dataset().alias();
  }

  Situation of(Step step) {
    TransformDefinition transform = step.definition();
    List<Situation.Input> readings = new ArrayList<>();
    Optional<String> alwaysRuns = step.alwaysRuns();
    for (InputSpec input : transform.inputs()) {
      Binding binding = requireNonNull(step.inputs().get(input.name()));
      if (binding instanceof Binding.FromResult result) {
        for (Step maker :
            Stream.concat(topology.makers(result.step()).stream(), Stream.of(result.step()))
                .toList()) {
          readings.addAll(
              readingsOf(maker, !input.snapshot() && transform.incremental().isEmpty()));
          alwaysRuns =
              alwaysRuns.or(
                  () -> maker.alwaysRuns().map(why -> "it reads " + maker.name() + ", and " + why));
        }
      } else {
        PinnedInput source = pin(step, binding);
        boolean drives =
            !input.snapshot() && (source.hasVersions() || transform.incremental().isEmpty());
        readings.add(
            new Situation.Input(
                alias(binding),
                source,
                drives,
                input.delivery() == InputSpec.Delivery.HANDLE,
                input.changes()));
      }
    }
    Function<DatasetName, DatasetState> states =
        preview ? pins.warehouse().under().orElseThrow()::state : pins::state;
    return new Situation(
        step,
        alwaysRuns,
        topology.feedsAccumulated(step),
        readings,
        transform.datasets().stream().map(states).toList(),
        pins.warehouse());
  }

  private List<Situation.Input> readingsOf(Step maker, boolean drives) {
    List<Situation.Input> readings = new ArrayList<>();
    if (maker.definition().fetches()
        || maker.definition().always()
        || (maker.usesState() && !SavedState.of(maker, pins.warehouse()).values().isEmpty())) {
      readings.add(
          new Situation.Input(
              "transform " + maker.name(),
              PinnedInput.madeAfresh(maker.name()),
              drives,
              false,
              false));
    }
    for (InputSpec input : maker.definition().inputs()) {
      Binding binding = requireNonNull(maker.inputs().get(input.name()));
      if (!(binding instanceof Binding.FromResult)) {
        readings.add(
            new Situation.Input(
                alias(binding), pin(maker, binding), drives && !input.snapshot(), false, false));
      }
    }
    return readings;
  }
}
