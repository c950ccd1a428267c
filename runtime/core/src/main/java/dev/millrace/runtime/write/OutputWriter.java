package dev.millrace.runtime.write;

import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.maintain.Patch;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.Role;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns an output's rows into a staged, checked write, with that of its change log. */
record OutputWriter(
    String name,
    StoreSpec store,
    DatasetWriter dataset,
    @Nullable DatasetWriter changeLog,
    FrameEngine engine) {

  /** Makes the next write replace the dataset's rows, and with them its change log. */
  void clear() {
    dataset.clear();
    if (changeLog != null) {
      changeLog.clear();
    }
  }

  Revision revise(Proposal.Rows rows, Checker checker) {
    admit(rows.frame(), checker);
    if (changeLog != null && dataset.base().isEmpty()) {
      changeLog.clear();
    }
    return new Screening(store, rows.mode(), checker, dataset.rows().orElse(null), log(), engine)
        .revise(rows);
  }

  /** A revision that goes on to replace the rows that match by those of a run over all input. */
  Revision restate(
      @Nullable Revision revision, Expr condition, Proposal.Rows all, Checker checker) {
    Schema schema = admit(all.frame(), checker);
    Frame none = engine.frame(name, Frames.emptyPlan(schema));
    Revision first = revision == null ? Revision.adding(none) : revision;
    if (!Frames.fits(condition, first.insert())) {
      return first;
    }
    Proposal.Rows wanted =
        all.mode().isKeyed() || !Frames.fits(condition, all.frame())
            ? all
            : new Proposal.Rows(
                all.frame().filter(condition),
                all.mode(),
                false,
                () -> all.batches().get().map(numbered -> numbered.filter(condition)));
    Revision rebuilt = new Screening(store, all.mode(), checker, null, null, engine).revise(wanted);
    Revision both = first.restating(condition, rebuilt.insert());
    if (all.mode() == WriteMode.MERGE) {
      // The stored row of a key need not match where the rebuilt one does.
      Frame matching = Frames.conform(rebuilt.insert(), first.insert().schema()).filter(condition);
      both =
          both.andThen(
              new Eviction.Matching(Frames.select(matching, store.keys().columns())), matching);
    }
    Revision log = rebuilt.log();
    return log == null
        ? both
        : both.withLog(
            Objects.requireNonNullElseGet(
                    first.log(), () -> Revision.adding(Frames.empty(log.insert())))
                .restating(condition, log.insert()));
  }

  /** The dataset's columns once it holds these rows. */
  Schema columnsWith(Frame rows) {
    Schema columns = StoredColumns.of(store, rows.schema());
    return dataset
        .base()
        .map(base -> SchemaGrowth.of(store.dataset(), base, columns))
        .orElse(columns);
  }

  /** Fails unless such rows can be stored, and returns the dataset's columns once they are. */
  private Schema admit(Frame rows, Checker checker) {
    StoredColumns.require(store, rows.schema());
    checker.judgeSchema(rows.schema());
    return dataset.widenFor(rows, StoredColumns.of(store, rows.schema()));
  }

  /** Stages a revision, and judges the checks that look at all rows or have not screened these. */
  void stage(
      Revision revision,
      boolean screened,
      Checker checker,
      boolean last,
      Map<DatasetWriter, DatasetWriter.Write> writes) {
    DatasetWriter.Write write =
        dataset.stage(revision, store.partitionBy(), TableChange.Operation.MERGE);
    if (!checker.isEmpty()) {
      if (!screened) {
        checker.screen(write.staged().get());
      }
      checker.judgeKeys(() -> dataset.after(write));
      if (last) {
        checker.judgeAggregates(() -> dataset.after(write));
      }
      checker.verdicts().throwIfFailed();
    }
    writes.put(dataset, write);
    Revision log = revision.log();
    if (changeLog != null && log != null) {
      writes.put(
          changeLog,
          changeLog.stage(new Revision(changeLog.fit(log.insert()), log.evictions(), null)));
    }
  }

  /** Stages a patch, and judges every check on all rows, as a rebuild would. */
  void stage(Patch patch, Checker checker, Map<DatasetWriter, DatasetWriter.Write> writes) {
    Frame insert = engine.frame(name, patch.insert());
    checker.judgeSchema(insert.schema());
    DatasetWriter.Write write =
        dataset.stage(
            new Revision(
                insert, patch.evicts() ? List.of(new Eviction.Patched(patch)) : List.of(), null));
    if (!checker.isEmpty()) {
      checker.judgeWhole(dataset.after(write));
      checker.verdicts().throwIfFailed();
    }
    writes.put(dataset, write);
  }

  /** Judges the dataset as it stands, for a build that adds no rows to it. */
  void stageNothing(Checker checker, Map<DatasetWriter, DatasetWriter.Write> writes) {
    dataset
        .stageNothing()
        .ifPresent(
            nothing -> {
              checker.judgeAggregates(() -> dataset.after(nothing));
              checker.verdicts().throwIfFailed();
              writes.put(dataset, nothing);
            });
  }

  /** Fails if rows that were not stored under this declaration cannot take keyed changes. */
  void requireFit(Role declared) {
    BuildRecord record = dataset.state().latestRecord();
    boolean isOwn =
        record != null
            && dataset.state().isUndisturbed()
            && record.role().mode() == declared.mode()
            && record.role().keys().equals(declared.keys());
    if (store.mode().isKeyed() && !isOwn) {
      dataset.rows().ifPresent(rows -> StoredKeys.requireFit(store, rows, log()));
    }
  }

  /** Says so if the table keeps another partitioning than the declared one. */
  Optional<String> layoutWarning() {
    List<String> declared = store.partitionBy();
    return dataset
        .base()
        .map(TableVersion::partitionBy)
        .filter(actual -> !String.join(",", actual).equalsIgnoreCase(String.join(",", declared)))
        .map(
            actual ->
                "'%s' stays partitioned by %s, not %s, until it is rebuilt."
                    .formatted(store.dataset(), actual, declared));
  }

  private @Nullable Frame log() {
    return changeLog == null ? null : changeLog.rows().orElse(null);
  }
}
