package dev.millrace.runtime.model;

import static dev.millrace.runtime.model.Contents.where;

import dev.millrace.runtime.model.Ledger.Mark;
import dev.millrace.runtime.model.Shape.Reads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run may do, by the rules of the manual. It uses no code of the product. Where two answers
 * both lose, double and mix nothing, it allows both.
 */
record Oracle(Ledger ledger, Code code, Feed feed) {
  /** How the run is asked for. */
  enum Asked {
    PLAIN,
    /** A full refresh that names no transform. */
    REFRESH_ALL,
    KEEP_ROWS,
    RESTATE,
    FULL_REFRESH
  }

  /** The run stops, or else it makes this build. */
  record Outcome(Build build, boolean restarts) {
    static final Outcome STOP = new Outcome(null);

    Outcome(Build build) {
      this(build, false);
    }

    boolean stops() {
      return build == null;
    }
  }

  /** The key whose rows are restated. */
  static final long RESTATED_KEY = 1;

  List<Outcome> outcomes(Asked asked) {
    return switch (asked) {
      case PLAIN -> plain();
      case REFRESH_ALL -> refreshAll();
      case FULL_REFRESH -> List.of(rebuild());
      case KEEP_ROWS, RESTATE -> kept(asked);
    };
  }

  private List<Outcome> plain() {
    List<Outcome> outcomes = new ArrayList<>(ofLastBuild());
    // Batches may stay unasked when none of their input would be read again.
    if (hasIrreplaceableBatches()
        && ledger.failed().code().shape() == Shape.BATCHES
        && feed.rows().stream()
            .noneMatch(
                row ->
                    ledger.failed().position().seen().contains(row)
                        && !ledger.position().seen().contains(row))) {
      outcomes.addAll(new Oracle(ledger.failed().with(Mark.KEPT), code, feed).plain());
    }
    return outcomes;
  }

  private List<Outcome> ofLastBuild() {
    boolean keepsRows =
        accumulated() || shape().hasKeys() || (ledger.failed() != null && shape() != Shape.DERIVED);
    if (mustAskAboutBatches() || (changedOutside() && keepsRows)) {
      return List.of(Outcome.STOP);
    }
    List<Outcome> outcomes = new ArrayList<>();
    if (!accumulated()) {
      outcomes.add(new Outcome(rebuild().build(), ledger.code() != null));
      if (ledger.code() != null && shape().hasKeys()) {
        outcomes.add(new Outcome(Build.takingOver(ledger, code, feed)));
      }
    } else if (wouldAppendTwice()) {
      outcomes.add(Outcome.STOP);
    } else if (!conflicts()) {
      outcomes.add(new Outcome(Build.goingOn(ledger, code, feed)));
    } else {
      if (mustBeRebuildable() || losesNothing()) {
        outcomes.add(rebuild());
      }
      if (!mustBeRebuildable() || mayRewriteThePast()) {
        outcomes.add(Outcome.STOP);
      }
    }
    boolean mayBringBackErased = ledger.marks().contains(Mark.ERASED) && shape().reads == Reads.ALL;
    if (mayBringBackErased
        || mayAppendTwice()
        || hasIrreplaceableBatches()
        || (ledger.failed() != null && !lost(ledger.failed()).isEmpty())) {
      outcomes.add(Outcome.STOP);
    }
    return outcomes;
  }

  private List<Outcome> refreshAll() {
    boolean isSafe = !mustAskAboutBatches();
    List<Outcome> outcomes = new ArrayList<>();
    if (isSafe && (!accumulated() || mustBeRebuildable() || losesNothing())) {
      outcomes.add(rebuild());
    }
    if (!isSafe || !mustBeRebuildable() || ledger.failed() != null) {
      outcomes.addAll(plain());
    }
    return outcomes;
  }

  private List<Outcome> kept(Asked asked) {
    return Stream.of(
            hasIrreplaceableBatches() ? ledger.failed() : ledger,
            mustAskAboutBatches() ? ledger.failed() : ledger)
        .flatMap(from -> Build.keeping(from, code, feed).stream())
        .map(build -> asked == Asked.RESTATE ? build.restating(RESTATED_KEY, feed) : build)
        .map(Outcome::new)
        .toList();
  }

  private Outcome rebuild() {
    return new Outcome(Build.goingOn(Ledger.EMPTY, code, feed), true);
  }

  private boolean conflicts() {
    Code then = ledger.code();
    if (then.shape() != shape() || (shape().isIncremental() && then.factor() != code.factor())) {
      return true;
    }
    Set<Row> lost = lost(ledger);
    lost.removeAll(ledger.position().excused());
    boolean mayExpire = code.allowsRetention() && !feed.isTable();
    return shape().reads == Reads.ADDED
        && (!feed.altered(ledger.position().seen()).isEmpty() || (!lost.isEmpty() && !mayExpire));
  }

  /** Code that counts the rows of each batch may give others in one batch. */
  private boolean mayRewriteThePast() {
    return shape() == Shape.RUNNING_TOTAL && ledger.code().factor() != code.factor();
  }

  private boolean wouldAppendTwice() {
    Set<Row> seen = ledger.position().seen();
    return shape() == Shape.PLAIN_APPEND
        && !seen.equals(Set.copyOf(feed.rows()))
        && feed.rows().stream().anyMatch(seen::contains);
  }

  /** A table's log does not say which rows a deletion has left. */
  private boolean mayAppendTwice() {
    Set<Row> seen = ledger.position().seen();
    return shape() == Shape.PLAIN_APPEND
        && feed.isTable()
        && !lost(ledger).isEmpty()
        && seen.containsAll(feed.replacements(seen));
  }

  /** What a table loses is meant to go from its readers too, unless they keep it by design. */
  private boolean mustBeRebuildable() {
    if (!accumulated()) {
      return !changedOutside();
    }
    Shape then = ledger.code().shape();
    boolean keepsLostRows =
        then.isKeyed() || shape().isKeyed() || (shape().isIncremental() && code.allowsRetention());
    return ledger.marks().isEmpty()
        && then.reads == Reads.ADDED
        && (lost(ledger).isEmpty() || (feed.isTable() && !keepsLostRows));
  }

  /** Whether a rebuild would give every row again, and none that was deleted. */
  private boolean losesNothing() {
    Contents contents = ledger.contents();
    List<Long> ids =
        Contents.concat(contents.out(), contents.rejects()).stream().map(Row::id).toList();
    Set<Long> again = feed.rows().stream().map(Row::id).collect(Collectors.toSet());
    Shape then = ledger.code().shape();
    return then.reads != Reads.NOTHING
        && !ledger.marks().contains(Mark.ERASED)
        && again.containsAll(ids)
        && (then.hasKeys() || Set.copyOf(ids).size() == ids.size());
  }

  /** The earlier rows may be preferred to the batches of a rebuild. */
  private boolean mustAskAboutBatches() {
    return hasIrreplaceableBatches() && !ledger.failed().marks().contains(Mark.RESTARTED);
  }

  /** Whether a failed run has stored rows that the next would not make in their place. */
  private boolean hasIrreplaceableBatches() {
    Ledger failed = ledger.failed();
    if (failed == null
        || (failed.contents().equals(ledger.contents())
            && !failed.marks().contains(Mark.RESTARTED))) {
      return false;
    }
    Set<Row> lost = lost(failed);
    lost.removeAll(ledger.position().seen());
    return failed.code().shape() == Shape.PAGES
        || (!lost.isEmpty() && (!feed.isTable() || code.allowsRetention()));
  }

  private Set<Row> lost(Ledger reader) {
    return new HashSet<>(
        where(List.copyOf(reader.position().seen()), row -> !feed.rows().contains(row)));
  }

  private boolean accumulated() {
    return ledger.code() != null && ledger.code().shape() != Shape.DERIVED;
  }

  private boolean changedOutside() {
    return ledger.marks().contains(Mark.CHANGED_OUTSIDE);
  }

  private Shape shape() {
    return code.shape();
  }
}
