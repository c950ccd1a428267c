package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.store.Recipe;
import dev.millrace.runtime.store.Role;
import dev.millrace.runtime.store.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a decision about one transform rests on. An input is compared with a position at
 * most once.
 */
public final class Situation {
  /**
   * A source or dataset that the transform reads, itself or through unstored results.
   *
   * @param drives whether the transform takes it other than as a snapshot
   * @param hasHandle whether it can ask for the input as last seen
   * @param takesChanges whether each parameter that it drives gets the rows that went
   */
  public record Input(
      String alias, PinnedInput pinned, boolean drives, boolean hasHandle, boolean takesChanges) {
    private Input and(Input again) {
      return new Input(
          alias,
          pinned,
          drives || again.drives,
          hasHandle || again.hasHandle,
          (takesChanges || again.takesChanges)
              && (takesChanges || !drives)
              && (again.takesChanges || !again.drives));
    }
  }

  /** A stored output, with the role that it is declared to have. */
  record Output(DatasetState state, StoreSpec store, Role declared, boolean isHandle) {
    WriteMode mode() {
      return requireNonNull(declared.mode());
    }

    DatasetName name() {
      return state.name();
    }

    boolean isKeyed() {
      return mode().isKeyed();
    }

    Role role() {
      return state.finished() == null ? Role.SIDE : state.finished().role();
    }

    /** Whether its last build wrote it as an output. */
    boolean isBuilt() {
      Build build = state.build();
      return build != null && (role().mode() != null || !build.recipe().isKnown());
    }

    /** Whether it is declared to append, or is a handle that chose to under this declaration. */
    boolean appends() {
      return mode() == WriteMode.APPEND
          || (isHandle
              && !isKeyed()
              && role().appended()
              && (role().mode() == null || role().mode() == mode()));
    }
  }

  private final Step step;
  private final Warehouse warehouse;
  private final Optional<String> alwaysRuns;
  private final boolean feedsAccumulated;
  private final List<String> wiring;
  private final List<Input> inputs;
  private final List<DatasetState> datasets;
  private final List<Output> outputs = new ArrayList<>();
  private final Supplier<Recipe> recipe;
  private final Map<List<Object>, PinnedInput.Progress> progress = new ConcurrentHashMap<>();

  /**
   * @param alwaysRuns why the step, or an unstored result that it reads, may differ with nothing
   *     changed
   * @param feedsAccumulated whether its unstored results reach a transform that keeps earlier rows
   * @param readings one for each parameter that takes a source or dataset, in order
   */
  public Situation(
      Step step,
      Optional<String> alwaysRuns,
      boolean feedsAccumulated,
      List<Input> readings,
      List<DatasetState> datasets,
      Warehouse warehouse) {
    this.step = step;
    this.warehouse = warehouse;
    this.alwaysRuns = alwaysRuns;
    this.feedsAccumulated = feedsAccumulated;
    this.wiring = readings.stream().map(Input::alias).toList();
    this.inputs =
        List.copyOf(
            readings.stream()
                .collect(
                    Collectors.toMap(Input::alias, input -> input, Input::and, LinkedHashMap::new))
                .values());
    this.datasets = List.copyOf(datasets);
    this.recipe = Once.of(() -> Recipes.of(step, wiring, inputs));
    for (OutputSpec output : transform().outputs()) {
      StoreSpec store = output.store();
      if (store != null) {
        outputs.add(
            new Output(
                dataset(store.dataset()),
                store,
                Role.of(transform(), store, Effect.declaredMode(transform(), store), false),
                output.delivery() == OutputSpec.Delivery.HANDLE));
      }
    }
  }

  Step step() {
    return step;
  }

  Warehouse warehouse() {
    return warehouse;
  }

  TransformDefinition transform() {
    return step.definition();
  }

  boolean isIncremental() {
    return transform().incremental().isPresent();
  }

  boolean appends() {
    return outputs.stream().anyMatch(Output::appends);
  }

  /** Whether some output builds on its earlier rows. */
  boolean accumulates() {
    return isIncremental()
        || outputs.stream().anyMatch(output -> output.appends() || output.mode().isKeyed());
  }

  /**
   * Whether it reads only what its inputs have gained, so that their earlier rows are not read
   * again.
   */
  boolean resumesInputs() {
    return isIncremental() && !drivingInputs().isEmpty();
  }

  boolean allowsRetention() {
    return transform().incremental().filter(IncrementalSpec::allowRetention).isPresent();
  }

  Recipe recipe() {
    return recipe.get();
  }

  Optional<String> alwaysRuns() {
    return alwaysRuns;
  }

  boolean feedsAccumulated() {
    return feedsAccumulated;
  }

  List<Input> inputs() {
    return inputs;
  }

  public Readings readings() {
    return new Readings(this);
  }

  List<Input> drivingInputs() {
    return inputs.stream().filter(Input::drives).toList();
  }

  /** Every dataset that the transform writes. */
  public List<DatasetState> datasets() {
    return datasets;
  }

  DatasetState dataset(DatasetName name) {
    return datasets.stream()
        .filter(dataset -> dataset.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Whether it is a quarantine or change log that main made after the branch had its own output.
   */
  boolean belongsToAnotherHistory(DatasetState dataset) {
    return dataset.inherited()
        && outputs.stream().noneMatch(output -> output.state().inherited())
        && outputs.stream().anyMatch(Output::isBuilt);
  }

  List<Output> outputs() {
    return outputs;
  }

  /**
   * The last finished build of the outputs or, for a transform that stores only quarantines, of
   * those.
   */
  Optional<Build> lastBuild() {
    return (outputs.isEmpty()
            ? datasets.stream()
            : outputs.stream().filter(Output::isBuilt).map(Output::state))
        .map(DatasetState::build)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The input as seen from where a build, if there is one, had left it. */
  PinnedInput.Progress since(@Nullable Build build, Input input) {
    return since(
        build == null ? null : aliasIn(build, input).map(build.inputs()::get).orElse(null), input);
  }

  private PinnedInput.Progress since(@Nullable InputPosition position, Input input) {
    return progress.computeIfAbsent(
        List.of(input.alias(), Optional.ofNullable(position)),
        unused ->
            input
                .pinned()
                .since(
                    position,
                    new PinnedInput.Reader(
                        !input.takesChanges()
                            && outputs.stream()
                                .allMatch(
                                    output ->
                                        output.mode().isKeyed()
                                            && output.mode() != WriteMode.REPLACE_PARTITIONS),
                        allowsRetention())));
  }

  /**
   * The alias under which a build read the input. One that was renamed is known by its table or its
   * files, or else by being the only set of files that is left over on each side.
   */
  Optional<String> aliasIn(Build build, Input input) {
    if (build.inputs().containsKey(input.alias())) {
      return Optional.of(input.alias());
    }
    List<String> former =
        build.inputs().keySet().stream()
            .filter(alias -> inputs.stream().noneMatch(each -> each.alias().equals(alias)))
            .toList();
    Set<String> read =
        build.recipe().isKnown() ? Set.copyOf(build.recipe().wiring()) : build.inputs().keySet();
    boolean isOnlyOne =
        former.stream().filter(read::contains).count() == 1 && inputs.size() == read.size();
    return former.stream()
        .filter(
            alias -> {
              InputPosition seen = build.inputs().get(alias);
              if (seen instanceof InputPosition.Cursor) {
                return isOnlyOne && input.pinned() instanceof CursorInput;
              }
              return (seen instanceof InputPosition.Files && input.pinned() instanceof FileInput)
                  ? ((isOnlyOne && read.contains(alias)) || since(seen, input).overlaps())
                  : (seen instanceof InputPosition.Table table
                      && input.pinned() instanceof TableInput now
                      && table.id().equals(now.table().id()));
            })
        .findFirst();
  }

  /** Whether some input or output now has another place in the code than it had in a build. */
  boolean isRewired(Build build) {
    Map<String, String> then = new HashMap<>();
    inputs.forEach(input -> then.put(input.alias(), aliasIn(build, input).orElse(input.alias())));
    return !wiring.stream().map(then::get).toList().equals(build.recipe().wiring())
        || outputs.stream()
            .anyMatch(
                output -> output.isBuilt() && output.role().place() != output.declared().place());
  }

  /** Whether the input has something for this transform that {@code build} did not see. */
  boolean hasNews(Build build, Input input) {
    Change change = since(build, input).change();
    if (change.kind() == Change.Kind.UNREAD && !input.drives() && accumulates()) {
      // A look-up that was added to the code is a change of code, unless it is all there is.
      return inputs.stream().allMatch(other -> aliasIn(build, other).isEmpty());
    }
    return change.isAtLeast(
        !accumulates()
            ? Change.Kind.MOVED
            : isIncremental() && input.drives() ? Change.Kind.GAINED : Change.Kind.SHRUNK);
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
