package dev.millrace.runtime.model;

import static dev.millrace.runtime.model.Contents.where;

import dev.millrace.runtime.model.Ledger.Mark;
import dev.millrace.runtime.model.Ledger.Position;
import dev.millrace.runtime.model.Shape.Reads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A build as the oracle sees it: rows that are given to the transform, on top of earlier contents.
 *
 * @param position the one that it reaches
 */
record Build(Code code, Contents base, List<Row> given, Position position, Set<Mark> marks) {
  /** With what is new since the ledger's last build. */
  static Build goingOn(Ledger from, Code code, Feed feed) {
    Position before = from.position();
    boolean hasNewCheck = from.code() != null && !from.code().quarantines() && code.quarantines();
    Contents base = hasNewCheck ? from.contents().judged() : from.contents();
    Set<Row> now = Set.copyOf(feed.rows());
    if (code.shape().reads == Reads.NOTHING) {
      long next = before.cursor() + Shape.BATCHES_PER_RUN;
      List<Row> pages = LongStream.range(before.cursor(), next).mapToObj(Row::page).toList();
      return new Build(code, base, pages, new Position(Set.of(), Set.of(), next), from.marks());
    }
    if (code.shape().reads == Reads.ALL) {
      Set<Row> last = new HashSet<>(before.seen());
      last.removeAll(before.excused());
      boolean repeats = last.equals(now) && code.shape() != Shape.MERGE_ALL;
      return new Build(
          code,
          base,
          repeats ? List.of() : feed.rows(),
          new Position(now, Set.of(), 0),
          from.marks());
    }
    Set<Row> seen = new HashSet<>(before.seen());
    seen.addAll(now);
    Set<Row> excused = new HashSet<>(seen);
    excused.removeAll(now);
    List<Row> added = where(feed.rows(), row -> !before.seen().contains(row));
    return new Build(code, base, added, new Position(seen, excused, 0), from.marks());
  }

  /** A keyed output that starts from the rows of a derived dataset, and reads its whole input. */
  static Build takingOver(Ledger from, Code code, Feed feed) {
    Ledger unread =
        new Ledger(from.code(), from.contents(), Position.START, Set.of(Mark.KEPT), null);
    return goingOn(unread, code, feed);
  }

  /**
   * After the user has accepted the stored rows. Rows that came in place of others may count as
   * read.
   */
  static List<Build> keeping(Ledger from, Code code, Feed feed) {
    Set<Mark> marks = new HashSet<>(from.marks());
    marks.remove(Mark.CHANGED_OUTSIDE);
    marks.add(Mark.KEPT);
    boolean leavesKeys =
        from.code() != null && from.code().shape().hasKeys() && !code.shape().hasKeys();
    Contents stored =
        leavesKeys ? from.contents().withOut(from.contents().merged()) : from.contents();
    Build build =
        goingOn(new Ledger(from.code(), stored, from.position(), marks, null), code, feed);
    if (code.shape().reads != Reads.ADDED) {
      return List.of(build);
    }
    List<Row> replacements = feed.replacements(from.position().seen());
    return List.of(build, build.giving(where(build.given, row -> !replacements.contains(row))));
  }

  /** The same, but the rows of this key are made again from all of today's input. */
  Build restating(long key, Feed feed) {
    List<Row> again = where(goingOn(Ledger.EMPTY, code, feed).given, row -> row.key() == key);
    Contents before = finished().contents();
    Contents after = before.without(row -> row.key() == key).plus(again, code);
    // A running total has no key, so it only goes on.
    List<Row> second = code.shape() == Shape.RUNNING_TOTAL ? before.second() : after.second();
    return new Build(
        code, new Contents(after.out(), second, after.rejects()), List.of(), position, marks);
  }

  private Build giving(List<Row> rows) {
    return new Build(code, base, rows, position, marks);
  }

  Ledger finished() {
    return new Ledger(code, base.plus(given, code), position, marks, null);
  }

  /** All that a crash may leave, if the build began from this ledger. */
  List<Ledger> interrupted(Ledger before, boolean restarts) {
    Set<Mark> ofBatches = restarts ? Set.of(Mark.RESTARTED) : marks;
    List<Ledger> left = new ArrayList<>(List.of(before, before.withFailed(null), finished()));
    // A rebuild's first batch wipes all that came after the last finished build, as it was asked
    // to.
    if (restarts && before.beforeBatches() != null) {
      interrupted(before.beforeBatches(), true).stream()
          .filter(ledger -> ledger.failed() != null)
          .forEach(left::add);
    }
    // Keeping batches, and judging a new check, are commits of their own.
    if (before.failed() != null && marks.contains(Mark.KEPT)) {
      Ledger batches = before.failed();
      left.addAll(
          interrupted(
              new Ledger(batches.code(), batches.contents(), batches.position(), marks, null),
              restarts));
    }
    if (before.code() != null && !before.code().quarantines() && code.quarantines()) {
      left.add(
          new Ledger(
              before.code().withQuarantine(),
              before.contents().judged(),
              before.position(),
              before.marks(),
              null));
    }
    for (int count = 1; code.shape().emits() && count <= Shape.BATCHES_PER_RUN; count++) {
      int emitted = count;
      long start = position.cursor() - Shape.BATCHES_PER_RUN;
      Contents partial =
          base.plus(
              code.shape() == Shape.BATCHES
                  ? where(given, row -> row.id() % Shape.BATCHES_PER_RUN < emitted)
                  : where(given, row -> row.id() < start + emitted),
              code);
      left.add(
          switch (code.shape()) {
            case RESUMING_PAGES -> new Ledger(code, partial, at(start + emitted), marks, null);
            case PAGES -> before.withFailed(new Ledger(code, partial, at(start), ofBatches, null));
            default -> before.withFailed(new Ledger(code, partial, position, ofBatches, null));
          });
    }
    return left;
  }

  private static Position at(long cursor) {
    return new Position(Set.of(), Set.of(), cursor);
  }
}
