package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.not;

import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes an output's rows through its checks and its write mode, to the revision that they amount
 * to. This is where each mode gets its meaning, for Delta and for memory alike.
 *
 * @param existing the dataset's rows, unless it starts from none
 * @param log those of its change log
 */
record Screening(
    StoreSpec store,
    WriteMode mode,
    Checker checker,
    @Nullable Frame existing,
    @Nullable Frame log,
    FrameEngine engine) {

  /** Otherwise the row checks are judged on the staged files, which spares holding the rows. */
  boolean screensRows() {
    return mode.isKeyed() || checker.removesRows();
  }

  Revision revise(Proposal.Rows rows) {
    if (!screensRows()) {
      return apply(rows.frame(), rows.frame());
    }
    // Rows that are filtered or matched before they are staged are read more than once.
    Frame given = engine.retain(rows.frame());
    Frame screened = onUpserts(given, checker::screen);
    checker.verdicts().throwIfFailed();
    Frame kept =
        matchesKeys()
            ? screenChanges(screened, rows, given)
            : screenAdditions(screened, rows, given);
    return apply(kept, given);
  }

  private Frame screenAdditions(Frame screened, Proposal.Rows rows, Frame given) {
    Frame first =
        mode == WriteMode.APPEND ? checker.screenKeysInOrder(screened, rows.batches()) : screened;
    return checker.screenKeys(first, () -> apply(first, given).after(existing));
  }

  private Frame screenChanges(Frame screened, Proposal.Rows rows, Frame given) {
    Optional<String> conflict = Changes.of(store, screened).conflict();
    Frame kept = screened;
    if (conflict.isPresent()) {
      kept =
          rows.batches()
              .get()
              .map(
                  numbered ->
                      engine.retain(
                          Changes.ofLastBatches(
                              store, onUpserts(numbered, checker::withoutBrokenRows))))
              .orElse(screened);
      if (store.keys().orderBy() == null) {
        kept = onUpserts(kept, upserts -> checker.screenKeys(upserts, () -> upserts));
      }
      (kept == screened ? conflict : Changes.of(store, kept).conflict())
          .ifPresent(
              problem -> {
                throw new MillraceException(problem);
              });
    }
    // A row that is left out leaves the one that it would have replaced, which may clash with
    // another.
    for (Frame tried = null; tried != kept; ) {
      Frame all = kept;
      tried = all;
      kept =
          onUpserts(
              all, upserts -> checker.screenKeys(upserts, () -> apply(all, given).after(existing)));
    }
    return kept;
  }

  /**
   * A deletion carries little more than its key, and is no row of the dataset, so checks pass it
   * by. Returns the same frame if {@code screen} does.
   */
  private Frame onUpserts(Frame rows, UnaryOperator<Frame> screen) {
    String deleteWhen = store.keys().deleteWhen();
    if (deleteWhen == null) {
      return screen.apply(rows);
    }
    Frame upserts = rows.filter(not(Changes.deletes(deleteWhen)));
    Frame kept = screen.apply(upserts);
    return kept == upserts ? rows : kept.union(rows.filter(Changes.deletes(deleteWhen)));
  }

  private boolean matchesKeys() {
    return mode == WriteMode.MERGE || mode == WriteMode.HISTORY;
  }

  /** {@code given} also has the rows that checks took out, whose keys are not missing. */
  private Revision apply(Frame rows, Frame given) {
    if (mode == WriteMode.MERGE) {
      return Merge.revise(Changes.of(store, rows), existing, log, engine);
    }
    if (mode == WriteMode.HISTORY) {
      Changes changes = Changes.of(store, rows);
      return Timeline.revise(
          store.keys().closeMissing() && existing != null
              ? changes.closingMissing(given, existing)
              : changes,
          existing,
          log,
          engine);
    }
    Frame insert =
        existing == null
            ? rows
            : Frames.conform(
                rows, SchemaGrowth.extend(store.dataset(), existing.schema(), rows.schema()));
    return mode == WriteMode.REPLACE_PARTITIONS
        ? Revision.replacing(Frames.select(insert, store.partitionBy()).distinct(), insert, null)
        : Revision.adding(insert);
  }
}
