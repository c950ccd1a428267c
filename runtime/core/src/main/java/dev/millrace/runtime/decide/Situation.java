package dev.millrace.runtime.decide;

import dev.millrace.api.DatasetName;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Everything that a decision about one transform rests on. Inputs are compared with a build at most
 * once.
 */
public final class Situation {
  /**
   * A source or dataset that the transform reads, itself or through unstored results.
   *
   * @param drives whether the transform takes it other than as a snapshot
   * @param hasHandle whether it can ask for the input as last seen
   */
  public record Input(String alias, PinnedInput pinned, boolean drives, boolean hasHandle) {}

  private final Step step;
  private final String key;
  private final Optional<String> alwaysRuns;
  private final List<Input> inputs;
  private final Map<DatasetName, DatasetState> datasets = new LinkedHashMap<>();
  private final Map<List<String>, PinnedInput.Progress> progress = new ConcurrentHashMap<>();

  /**
   * {@code alwaysRuns} says why the step, or an unstored result that it reads, may differ with
   * nothing changed.
   */
  public Situation(
      Step step, Optional<String> alwaysRuns, List<Input> inputs, List<DatasetState> datasets) {
    this.step = step;
    this.key = step.buildKey();
    this.alwaysRuns = alwaysRuns;
    this.inputs = List.copyOf(inputs);
    datasets.forEach(dataset -> this.datasets.put(dataset.name(), dataset));
  }

  public TransformDefinition transform() {
    return step.definition();
  }

  public String key() {
    return key;
  }

  Optional<String> alwaysRuns() {
    return alwaysRuns;
  }

  public List<Input> inputs() {
    return inputs;
  }

  List<Input> drivingInputs() {
    return inputs.stream().filter(Input::drives).toList();
  }

  /** Every dataset that the transform writes. */
  List<DatasetState> datasets() {
    return List.copyOf(datasets.values());
  }

  /** The stored outputs or, for a transform that stores only quarantines, those. */
  List<DatasetState> outputs() {
    List<DatasetState> declared =
        datasets().stream().filter(dataset -> mode(dataset).isPresent()).toList();
    return declared.isEmpty() ? datasets() : declared;
  }

  /** The declared mode, unless the dataset is not an output of its own. */
  Optional<WriteMode> mode(DatasetState dataset) {
    return transform().outputs().stream()
        .map(OutputSpec::store)
        .filter(store -> store != null && store.dataset().equals(dataset.name()))
        .map(StoreSpec::mode)
        .findFirst();
  }

  /** The last finished build of the outputs. */
  public Optional<Build> lastBuild() {
    return outputs().stream().map(DatasetState::build).filter(Objects::nonNull).findFirst();
  }

  public PinnedInput.Progress since(Build build, Input input) {
    return progress.computeIfAbsent(
        List.of(build.id(), input.alias()),
        unused -> input.pinned().since(build.inputs().get(input.alias())));
  }

  /** By alias, the inputs that are read from where the last build left off, under this decision. */
  public Map<String, PinnedInput.Progress> resumed(Decision decision) {
    boolean goesOn =
        decision instanceof Decision.Run run
            ? run.isIncremental()
            : decision instanceof Decision.Current && transform().incremental().isPresent();
    return lastBuild()
        .filter(last -> goesOn)
        .map(
            last ->
                drivingInputs().stream()
                    .collect(Collectors.toMap(Input::alias, input -> since(last, input))))
        .orElse(Map.of());
  }

  /** Whether the input has something for this transform that {@code build} did not see. */
  public boolean hasNews(Build build, Input input) {
    boolean incremental = transform().incremental().isPresent();
    if (incremental
        && !input.drives()
        && input.pinned().hasVersions()
        && !build.inputs().containsKey(input.alias())) {
      // A look-up that was added to the code is a change of code, unless it is all there is.
      return inputs.stream().noneMatch(other -> build.inputs().containsKey(other.alias()));
    }
    Change change = since(build, input).change();
    return change.kind() != Change.Kind.NONE
        || (!change.gone().isEmpty() && !(incremental && input.drives()));
  }

  /** What the inputs have that {@code build} did not see. */
  Optional<String> newsSince(Build build) {
    List<String> news =
        inputs.stream()
            .filter(input -> hasNews(build, input))
            .map(input -> since(build, input).change().reason())
            .toList();
    return news.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", news));
  }
}
