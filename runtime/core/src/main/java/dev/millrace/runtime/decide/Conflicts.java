package dev.millrace.runtime.decide;

import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.Recipe;
import dev.millrace.runtime.store.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds what stands between a transform that accumulates, or did, and its last build. */
final class Conflicts {
  private final Situation situation;
  private final Losses losses;
  private final Build last;
  private final List<Conflict> found = new ArrayList<>();

  private Conflicts(Situation situation, Losses losses, Build last) {
    this.situation = situation;
    this.losses = losses;
    this.last = last;
  }

  /** {@code repeats} says that the user wants the same input appended again. */
  static List<Conflict> find(Situation situation, Losses losses, Build last, boolean repeats) {
    Conflicts conflicts = new Conflicts(situation, losses, last);
    conflicts.amongOutputs();
    if (!last.recipe().key().equals(situation.step().buildKey())) {
      situation.outputs().stream()
          .filter(Situation.Output::isBuilt)
          .forEach(conflicts::inDeclaration);
    }
    if (situation.isIncremental()) {
      conflicts.inCode(situation.transform().incremental().orElseThrow());
      situation.drivingInputs().forEach(conflicts::inResumedInput);
    } else if (situation.newsSince(last).isPresent()) {
      situation.outputs().stream()
          .filter(output -> output.appends() && output.isBuilt())
          .findFirst()
          .flatMap(output -> inAppend(situation, last, output.name(), repeats))
          .ifPresent(conflicts.found::add);
    }
    return conflicts.found;
  }

  private void amongOutputs() {
    for (Situation.Output output : situation.outputs()) {
      Build build = output.state().build();
      if (build == null || !output.isBuilt()) {
        if (situation.isIncremental() && last.stage() == Build.Stage.FINISHED) {
          found.add(Conflict.rebuilds("'" + output.name() + "' has not been built"));
        }
      } else if (!build.id().equals(situation.lastBuild().orElseThrow().id())
          && situation.accumulates()) {
        found.add(
            Conflict.rebuilds("its outputs come from different builds")
                .advising("'dataset restore' on the older one brings them together.")
                .notKeepable());
      }
    }
  }

  private void inDeclaration(Situation.Output output) {
    Role then = output.role();
    boolean overwrites =
        !situation.isIncremental() && output.mode() == WriteMode.OVERWRITE && !output.appends();
    if (overwrites
        && losses.wasAccumulated(output)
        && (then.mode() != null || !situation.accumulates())) {
      found.add(
          Conflict.rebuilds("'" + output.name() + "' is now overwritten by each build")
              .advising(
                  "Declare it as it was, or keep its rows under another alias with 'dataset rename'.")
              .notKeepable());
    } else if (!overwrites && losses.wasAccumulated(output) && then.mode() != null) {
      Role now = output.declared();
      if (now.mode() != then.mode() || !now.keys().equals(then.keys())) {
        Conflict conflict =
            Conflict.rebuilds("the mode or keys of '" + output.name() + "' changed");
        found.add(
            output.mode() == WriteMode.OVERWRITE && !output.isHandle()
                ? conflict.notKeepable()
                : conflict);
      }
    }
  }

  private void inCode(IncrementalSpec spec) {
    Recipe then = last.recipe();
    int version =
        Objects.requireNonNullElse(
            then.semanticVersion(), IncrementalSpec.DEFAULT.semanticVersion());
    if (version != spec.semanticVersion()) {
      found.add(
          Conflict.rebuilds(
              "its semantic version changed from " + version + " to " + spec.semanticVersion()));
      return;
    }
    for (Situation.Input input : situation.inputs()) {
      situation
          .aliasIn(last, input)
          .filter(alias -> then.isKnown() && then.semanticVersion() != null)
          .filter(alias -> then.snapshots().contains(alias) == input.drives())
          .ifPresent(
              alias ->
                  found.add(
                      Conflict.rebuilds(
                          input.alias()
                              + (input.drives() ? " is no longer" : " is now")
                              + " read as a snapshot")));
    }
    if (!spec.statesVersion() && Recipes.changesCode(last, situation)) {
      found.add(
          new Conflict(
              Conflict.Kind.NEW_CODE,
              "its code or parameters changed",
              "With a semanticVersion stated, only a new one of those rebuilds it.",
              true));
    }
  }

  private void inResumedInput(Situation.Input input) {
    PinnedInput.Progress progress = situation.since(last, input);
    Change change = progress.change();
    if (!change.altered().isEmpty()) {
      found.add(
          Conflict.rebuilds(
                  Change.name(change.altered())
                      + " of "
                      + input.alias()
                      + " changed after it was read")
              .advising(
                  "Put back what was there and send new rows under a new name; --keep-rows does not read it again."));
    } else if (input.takesChanges()
        && progress instanceof TableProgress table
        && table.tellsChanges()) {
      progress.previousIsLost().ifPresent(reason -> found.add(Conflict.rebuilds(reason)));
    } else if (change.kind() == Change.Kind.REPLACED) {
      Conflict conflict = Conflict.rebuilds(change.reason());
      found.add(
          input.pinned() instanceof CursorInput
              ? conflict.advising("--keep-rows counts every row that it has now as read.")
              : progress instanceof TableProgress table && table.tellsNewRows()
                  ? conflict.advising(
                      "--keep-rows deletes no row. It reads the rows that the table did not have before, which in a new table are all.")
                  : conflict.notKeepable());
    } else if (change.kind() == Change.Kind.UNREAD && last.stage() != Build.Stage.RESUMABLE) {
      found.add(Conflict.rebuilds(change.reason()));
    } else if (input.hasHandle() && change.kind() == Change.Kind.GAINED) {
      progress.previousIsLost().ifPresent(reason -> found.add(Conflict.rebuilds(reason)));
    }
    if (change.kind() == Change.Kind.GAINED) {
      for (String column : progress.retyped()) {
        found.add(
            Conflict.rebuilds(
                    "new files give the column '"
                        + column
                        + "' of "
                        + input.alias()
                        + " another type")
                .advising("To keep its type, give that in the source's option 'schema'."));
      }
    }
    if (!change.gone().isEmpty() && !situation.allowsRetention()) {
      found.add(
          Conflict.rebuilds(
                  Change.name(change.gone())
                      + " of "
                      + input.alias()
                      + " is gone after it was read")
              .advising("Put it back, or set allowRetention = true if files are meant to expire."));
    }
  }

  static Optional<Conflict> inAppend(
      Situation situation, Build last, DatasetName output, boolean repeats) {
    return situation.drivingInputs().stream()
        .filter(input -> !repeats || situation.hasNews(last, input))
        .filter(input -> situation.since(last, input).overlaps())
        .findFirst()
        .map(
            input ->
                new Conflict(
                    Conflict.Kind.STOPS,
                    "it would append rows of %s to '%s' for the second time"
                        .formatted(input.alias(), output),
                    "Mark it @Incremental to add each row once, or read %s with snapshot = true if all of it is meant each time."
                        .formatted(input.alias()),
                    false));
  }
}
