package dev.millrace.runtime.model;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.Disturbance;
import dev.millrace.runtime.model.Oracle.Asked;
import dev.millrace.runtime.run.Forecast;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Does steps to a project, and checks the warehouse after each. */
final class Player {
  /**
   * What came of a step.
   *
   * @param stop the plan of a run that stopped, or null
   */
  record Played(Forecast.Entry stop, boolean wasDisturbed) {}

  /** The shapes that can be edited into one another, as they have the same columns. */
  private static final List<Shape> EDITABLE =
      List.of(Shape.DERIVED, Shape.APPEND, Shape.BATCHES, Shape.SNAPSHOTS, Shape.MERGE);

  private final Project project;
  private final Expectations expected;
  private final Deliveries deliveries;
  private final Runs runs;
  private final TableCommands commands;
  private boolean hasHadKeys;
  private boolean hasAddedCheck;

  Player(Project project) {
    this.project = project;
    this.expected = new Expectations(project);
    this.deliveries = new Deliveries(project);
    this.runs = new Runs(project, expected);
    this.commands = new TableCommands(project, expected);
  }

  Played play(Step step) throws IOException {
    Disturbance crash = Disturbance.crashAt(step.fault());
    Random random = new Random(step.choice() * 7919L);
    Forecast.Entry stop = null;
    hasHadKeys |= project.code.shape().hasKeys();
    switch (step.kind()) {
      case RUN -> stop = runs.run(Asked.PLAIN, crash);
      case RUN_BESIDE_OUTSIDER -> crash = runBesideOutsider(step.fault());
      case REFRESH_ALL -> runs.run(Asked.REFRESH_ALL, crash);
      case FULL_REFRESH -> runs.run(Asked.FULL_REFRESH, crash);
      case ANSWER -> {
        commands.settle();
        runs.answer(step.choice(), crash);
      }
      case RECOVER -> commands.recover(crash);
      case LAND -> deliveries.land(random);
      case EXPIRE -> deliveries.expire(random);
      case BRING_BACK -> deliveries.bringBack();
      case REPLACE_INPUT -> deliveries.replace(random);
      case MOVE_FILE -> deliveries.move(random);
      case EDIT_CODE -> project.code = project.code.withNextFactor();
      case EDIT_SHAPE -> editShape(EDITABLE.get(step.choice() % EDITABLE.size()));
      case ADD_CHECK -> addCheck();
      case ALLOW_RETENTION -> project.code = project.code.withRetention();
      case RENAME_TRANSFORM -> rename(project.names.transform() + "x", project.names.input());
      case RENAME_SOURCE -> renameSource();
      case RENAME_DATASET -> {
        leaveBranchForGood();
        commands.rename(crash);
      }
      case DELETE_ROWS -> commands.delete(step.choice(), crash);
      case OUTSIDER_INSERTS -> commands.insertFromOutside().ifPresent(commands::expectInserted);
      case OUTSIDER_DELETES -> commands.deleteFromOutside(step.choice());
      case RESTORE -> commands.restore(step.choice(), crash);
      case OPTIMIZE -> commands.optimize(step.choice(), crash);
      case VACUUM -> commands.vacuum(step.choice(), crash);
      case SWITCH_BRANCH -> switchBranch();
      case DELETE_BRANCH -> leaveBranchForGood();
    }
    expected.verify();
    return new Played(stop, crash.hasHappened());
  }

  private Disturbance runBesideOutsider(int moment) {
    List<Row> inserted = new ArrayList<>();
    Disturbance insert =
        Disturbance.at(moment, () -> commands.insertFromOutside().ifPresent(inserted::add));
    runs.run(Asked.PLAIN, insert);
    inserted.forEach(commands::expectInserted);
    return insert;
  }

  private void editShape(Shape shape) {
    if (EDITABLE.contains(project.code.shape()) && !(shape.hasKeys() && hasAddedCheck)) {
      project.code = project.code.withShape(shape);
    }
  }

  /** The oracle does not know which earlier row a key has once its latest is quarantined. */
  private void addCheck() {
    if (!hasHadKeys && !project.code.quarantines()) {
      project.code = project.code.withQuarantine();
      hasAddedCheck = true;
    }
  }

  private void renameSource() {
    String from = project.names.input();
    if (project.feed.isTable()) {
      project.onMain(
          millrace ->
              millrace.datasets().rename(new DatasetName(from), new DatasetName(from + "x")));
    }
    rename(project.names.transform(), from + "x");
  }

  private void rename(String transform, String input) {
    project.names = new Pipelines.Names(transform, input, project.names.output());
  }

  /** A branch sees main without a commit that is still to be applied, so main recovers first. */
  private void switchBranch() {
    if (!project.isOnBranch) {
      commands.settle();
    }
    project.isOnBranch = !project.isOnBranch;
  }

  private void leaveBranchForGood() {
    project.isOnBranch = false;
    if (project.hasBranch()) {
      project.onMain(millrace -> millrace.datasets().deleteBranch(Project.BRANCH));
    }
    expected.forgetBranch();
  }
}
