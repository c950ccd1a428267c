package dev.millrace.runtime.store;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One run of a transform, as all the datasets that it writes remember it.
 *
 * @param accumulates whether the transform builds on its earlier rows
 * @param inputs by alias, reaching through unstored results
 */
public record Build(
    String id,
    String transform,
    Stage stage,
    Recipe recipe,
    boolean accumulates,
    Map<String, InputPosition> inputs,
    Map<String, String> state,
    Provenance provenance) {

  /** How far the build has come. */
  public enum Stage {
    FINISHED,
    /** It has committed a cursor. Its rows stay, and the next run goes on from that cursor. */
    RESUMABLE,
    /** It has committed batches, which a later run makes again only if it has the same input. */
    OPEN,
    /** As {@link #OPEN}, where its first batch took the earlier rows away. */
    OPEN_REBUILDING,
    /** It has committed batches that the next run makes again, whatever its input. */
    OPEN_REPEATABLE;

    /** Whether readers do not get the rows yet. */
    public boolean isOpen() {
      return this != FINISHED && this != RESUMABLE;
    }
  }

  public Build at(Stage reached) {
    return new Build(id, transform, reached, recipe, accumulates, inputs, state, provenance);
  }

  public Build with(Recipe changed) {
    return new Build(id, transform, stage, changed, accumulates, inputs, state, provenance);
  }

  public Build with(Provenance changed) {
    return new Build(id, transform, stage, recipe, accumulates, inputs, state, changed);
  }

  public Build reading(Map<String, InputPosition> positions) {
    return new Build(id, transform, stage, recipe, accumulates, positions, state, provenance);
  }

  /** This build with what its transform's code has made of it. */
  public Build ending(boolean keepsRows, Map<String, String> newState) {
    return new Build(
        id,
        transform,
        stage,
        recipe,
        keepsRows,
        inputs,
        newState,
        keepsRows ? provenance : Provenance.PLAIN);
  }

  /** By alias, the inputs that are sets of files. */
  Map<String, FileList> fileLists() {
    Map<String, FileList> lists = new LinkedHashMap<>();
    inputs.forEach(
        (alias, position) -> {
          if (position instanceof InputPosition.Files read) {
            lists.put(alias, read.list());
          }
        });
    return lists;
  }
}
