package dev.millrace.runtime.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a warehouse should remember of the transform under test.
 *
 * @param code that of the last build, or null before the first
 * @param failed the ledger as it would be with the batches of a run that failed, or null
 * @param beforeBatches the ledger as that run found it, which is what a branch sees
 */
record Ledger(
    Code code,
    Contents contents,
    Position position,
    Set<Mark> marks,
    Ledger failed,
    Ledger beforeBatches) {
  Ledger(Code code, Contents contents, Position position, Set<Mark> marks, Ledger failed) {
    this(code, contents, position, marks, failed, null);
  }

  static final Ledger EMPTY = new Ledger(null, Contents.EMPTY, Position.START, Set.of(), null);

  /**
   * How far the transform has read.
   *
   * @param excused rows of {@code seen} that were gone when a later build went on
   */
  record Position(Set<Row> seen, Set<Row> excused, long cursor) {
    static final Position START = new Position(Set.of(), Set.of(), 0);
  }

  enum Mark {
    /** Another writer has changed the rows, and nobody has accepted that yet. */
    CHANGED_OUTSIDE,
    /** Rows were deleted, which a rebuild would bring back. */
    ERASED,
    /** A way on has kept rows. */
    KEPT,
    /** On the batches of a failed run that had started again from nothing. */
    RESTARTED
  }

  Ledger with(Mark mark) {
    Set<Mark> more = new HashSet<>(marks);
    more.add(mark);
    return new Ledger(
        code, contents, position, more, failed == null ? null : failed.with(mark), beforeBatches);
  }

  Ledger withFailed(Ledger batches) {
    return new Ledger(
        code, contents, position, marks, batches, batches == null ? null : withFailed(null));
  }

  /** After a change to the output's table, which has the batches of a failed run too. */
  Ledger changing(UnaryOperator<List<Row>> change) {
    return new Ledger(
        code,
        contents.withOut(change.apply(contents.out())),
        position,
        marks,
        failed == null ? null : failed.changing(change),
        beforeBatches);
  }

  /** What a plain Delta reader finds. */
  Contents.Stored stored() {
    return failed != null
        ? failed.stored()
        : contents.stored(code == null ? Shape.DERIVED : code.shape());
  }
}
