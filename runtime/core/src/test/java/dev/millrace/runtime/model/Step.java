package dev.millrace.runtime.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One thing that happens to a project. A step that does not apply when its turn comes is skipped,
 * so any list of steps can be played.
 *
 * @param choice decides whatever else the step leaves open
 * @param fault the moment, counted before and after each write, at which it is disturbed
 */
record Step(Kind kind, int choice, int fault) {
  static final int NO_FAULT = -1;

  /** Each with how often it is drawn. */
  enum Kind {
    RUN(24),
    /** A run during which another writer adds a row. */
    RUN_BESIDE_OUTSIDER(1),
    REFRESH_ALL(1),
    FULL_REFRESH(1),
    /** Takes a way on, if a run would stop. */
    ANSWER(10),
    /** Takes the writer's lock, and does nothing. */
    RECOVER(3),
    LAND(16),
    EXPIRE(3),
    BRING_BACK(1),
    REPLACE_INPUT(2),
    MOVE_FILE(2),
    EDIT_CODE(3),
    EDIT_SHAPE(3),
    ADD_CHECK(1),
    ALLOW_RETENTION(1),
    RENAME_TRANSFORM(1),
    RENAME_SOURCE(1),
    RENAME_DATASET(1),
    DELETE_ROWS(2),
    OUTSIDER_INSERTS(1),
    OUTSIDER_DELETES(1),
    RESTORE(3),
    OPTIMIZE(2),
    VACUUM(1),
    SWITCH_BRANCH(3),
    DELETE_BRANCH(1);

    private final int weight;

    Kind(int weight) {
      this.weight = weight;
    }

    boolean canBeDisturbed() {
      return switch (this) {
        case RUN, RUN_BESIDE_OUTSIDER, REFRESH_ALL, FULL_REFRESH, ANSWER, RECOVER -> true;
        case RENAME_DATASET, DELETE_ROWS, RESTORE, OPTIMIZE, VACUUM -> true;
        default -> false;
      };
    }
  }

  private static final List<Kind> DRAWN =
      Arrays.stream(Kind.values())
          .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
          .toList();

  static Step of(Kind kind, int choice) {
    return new Step(kind, choice, NO_FAULT);
  }

  /** The inverse of {@link #toString}. */
  static Step parse(String text) {
    String[] parts = text.split("[()@]+", -1);
    return new Step(
        Kind.valueOf(parts[0]),
        Integer.parseInt(parts[1]),
        parts[2].isEmpty() ? NO_FAULT : Integer.parseInt(parts[2]));
  }

  static List<Step> random(Random random, int count) {
    List<Step> steps = new ArrayList<>();
    while (steps.size() < count) {
      Kind kind = DRAWN.get(random.nextInt(DRAWN.size()));
      boolean disturbed =
          kind == Kind.RUN_BESIDE_OUTSIDER || (kind.canBeDisturbed() && random.nextInt(3) == 0);
      steps.add(
          new Step(
              kind,
              random.nextInt(1000),
              disturbed ? random.nextInt(1 + random.nextInt(40)) : NO_FAULT));
      if (disturbed && random.nextInt(8) == 0) {
        steps.add(
            of(
                random.nextBoolean() ? Kind.OUTSIDER_INSERTS : Kind.OUTSIDER_DELETES,
                random.nextInt(1000)));
      }
    }
    return steps;
  }

  Step disturbedAt(int moment) {
    return new Step(kind, choice, moment);
  }

  @Override
  public String toString() {
    return kind + "(" + choice + ")" + (fault == NO_FAULT ? "" : "@" + fault);
  }
}
