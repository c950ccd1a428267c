package dev.millrace.runtime.model;

import dev.millrace.runtime.model.Contents.Stored;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The states that the warehouse may be in. A crash adds to them, and each look at the warehouse
 * takes away those that it contradicts. When none is left, the product has a fault.
 */
final class Expectations {
  /** The branch's ledger is null while it follows main. */
  private record World(Ledger main, Ledger branch) {}

  private final Project project;
  private final Set<Ledger> past = new LinkedHashSet<>();
  private Set<World> worlds = Set.of(new World(Ledger.EMPTY, null));

  /** Whether a crash may have left a commit half applied, on main (false) or the branch (true). */
  private final Set<Boolean> unsettled = new HashSet<>();

  Expectations(Project project) {
    this.project = project;
  }

  List<Ledger> ledgers() {
    return worlds.stream().map(this::ledger).distinct().toList();
  }

  /** Every ledger that there may ever have been. */
  Set<Ledger> past() {
    return past;
  }

  /** Replaces each ledger by those that may follow from it. */
  void advance(String event, Function<Ledger, Collection<Ledger>> next) {
    Set<World> after = new LinkedHashSet<>();
    for (World world : worlds) {
      for (Ledger ledger : next.apply(ledger(world))) {
        past.add(ledger);
        after.add(
            project.isOnBranch
                ? new World(world.main(), ledger)
                : new World(ledger, world.branch()));
        // A branch that had nothing to build goes on following main.
        if (project.isOnBranch
            && world.branch() == null
            && ledger.stored().equals(ledger(world).stored())) {
          after.add(world);
        }
      }
    }
    if (after.isEmpty()) {
      throw new AssertionError(
          "Not allowed: " + event + "\n  with " + project.code + "\n  after " + ledgers());
    }
    worlds = after;
  }

  void forgetBranch() {
    worlds =
        worlds.stream()
            .map(world -> new World(world.main(), null))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    unsettled.remove(true);
  }

  boolean isSettled() {
    return !unsettled.contains(project.isOnBranch);
  }

  void noteCrash() {
    unsettled.add(project.isOnBranch);
  }

  void noteRecovery() {
    unsettled.remove(project.isOnBranch);
  }

  /** Compares the stored rows, unless a commit may be half applied. */
  void verify() {
    if (!isSettled()) {
      return;
    }
    Stored found = project.stored();
    Set<World> matching = new LinkedHashSet<>(worlds);
    matching.removeIf(world -> !stored(world).equals(found));
    if (matching.isEmpty()) {
      throw new AssertionError(
          worlds.stream()
              .map(world -> "\n  allowed " + stored(world))
              .distinct()
              .collect(Collectors.joining("", "Wrong rows\n  found   " + found, "")));
    }
    worlds = matching;
  }

  private Ledger ledger(World world) {
    if (!project.isOnBranch) {
      return world.main();
    }
    return world.branch() == null
        ? Objects.requireNonNullElse(world.main().beforeBatches(), world.main())
        : world.branch();
  }

  private Stored stored(World world) {
    return (project.isOnBranch && world.branch() != null ? world.branch() : world.main()).stored();
  }
}
