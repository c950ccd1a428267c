package dev.millrace.runtime.model;

import dev.millrace.runtime.model.Step.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A project's first code, and all that happens to it after its first delivery of rows. */
record History(Code code, boolean readsTable, List<Step> steps) {
  /** The same for the same seed. The seeds take the shapes in turn. */
  static History random(long seed) {
    Random random = new Random(new Random(seed).nextLong());
    Shape shape = List.of(Shape.values()).get(Math.floorMod(seed, Shape.values().length));
    Code code = new Code(shape, 1, random.nextBoolean(), random.nextInt(3) == 0);
    return new History(code, random.nextInt(3) == 0, Step.random(random, 8 + random.nextInt(20)))
        .then(Step.of(Kind.RUN, 0));
  }

  History first(int count) {
    return new History(code, readsTable, steps.subList(0, count));
  }

  History then(Step... more) {
    List<Step> all = new ArrayList<>(steps);
    all.addAll(List.of(more));
    return new History(code, readsTable, all);
  }

  /** Those that are one step shorter, or have one disturbance or one option less. */
  List<History> simpler() {
    List<History> simpler = new ArrayList<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step[] rest = steps.subList(i + 1, steps.size()).toArray(Step[]::new);
      simpler.add(first(i).then(rest));
      if (steps.get(i).fault() != Step.NO_FAULT) {
        simpler.add(first(i).then(steps.get(i).disturbedAt(Step.NO_FAULT)).then(rest));
      }
    }
    simpler.add(
        new History(new Code(code.shape(), 1, false, code.allowsRetention()), readsTable, steps));
    simpler.add(
        new History(new Code(code.shape(), 1, code.quarantines(), false), readsTable, steps));
    simpler.add(new History(code, false, steps));
    simpler.removeIf(this::equals);
    return simpler;
  }
}
