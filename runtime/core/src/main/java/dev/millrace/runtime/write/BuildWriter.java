package dev.millrace.runtime.write;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.Decision;
import dev.millrace.runtime.decide.Effect;
import dev.millrace.runtime.decide.SavedState;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Provenance;
import dev.millrace.runtime.store.Role;
import dev.millrace.runtime.store.Warehouse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Writes all datasets of one attempt at one transform: stages and checks everything, and then
 * commits one manifest. Used by one thread at a time.
 */
public final class BuildWriter implements AutoCloseable {
  private final Step step;
  private final Decision.Run decision;
  private final Set<String> newlyRead;
  private final Destinations datasets;
  private final Map<String, OutputWriter> outputs = new LinkedHashMap<>();
  private final Set<DatasetName> written = new HashSet<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private Build build;
  private boolean hasCursor;

  /**
   * @param build what the datasets will record, with the state that it starts from
   * @param newlyRead the inputs, by name, whose rejects no earlier run has quarantined
   */
  public BuildWriter(
      Step step,
      Decision.Run decision,
      Build build,
      Set<String> newlyRead,
      List<DatasetState> found,
      Warehouse warehouse,
      FrameEngine engine,
      CommitGate gate) {
    this.step = step;
    this.decision = decision;
    this.build = build;
    this.newlyRead = newlyRead;
    this.datasets = new Destinations(found, warehouse, engine, gate);
    this.hasCursor =
        decision.from() != null
            && decision.from().stage() == Build.Stage.RESUMABLE
            && !decision.from().state().isEmpty()
            && !decision.keepsBatches();
    decision.cleared().forEach(dataset -> datasets.get(dataset).clear());
    for (OutputSpec output : step.definition().outputs()) {
      StoreSpec store = output.store();
      if (store != null) {
        outputs.put(
            output.name(),
            new OutputWriter(
                output.name(),
                store,
                datasets.get(store.dataset()),
                store.changeLog().map(datasets::get).orElse(null),
                engine));
      }
    }
  }

  /** Brings the datasets to where the build starts from. */
  public void prepare(Proposal checks) {
    Build from = decision.from();
    datasets.closeOpenBuilds(decision.keepsBatches() ? from : null);
    if (from != null
        && from.accumulates()
        && from.recipe().isKnown()
        && decision.request().release() == null) {
      new StoredRowChecks(step, datasets, checks)
          .judgeNew(
              outputs.values().stream()
                  .filter(
                      output ->
                          step.definition().incremental().isPresent()
                              || declared(output) != WriteMode.OVERWRITE)
                  .toList(),
              from,
              build.recipe().rules());
    }
  }

  /** An output's rows, or a quarantine's, as this run found them. */
  public Optional<Frame> found(DatasetName dataset) {
    return datasets.get(dataset).rows();
  }

  /**
   * Checks one batch and commits it with its rejects, and with a cursor if there is one. Every
   * dataset records it, so that all of them are taken back, kept or restored together.
   */
  public void emit(Proposal batch, @Nullable Map<String, String> cursor) {
    if (batch.rows().keySet().stream()
        .anyMatch(name -> effect(output(name), WriteMode.APPEND) == Effect.KEEP)) {
      return;
    }
    // Even rows that are replaced must be there to go back to.
    datasets.fork();
    Map<DatasetWriter, DatasetWriter.Write> writes = new LinkedHashMap<>();
    batch.rows().forEach((name, rows) -> stage(output(name), rows, batch, null, false, writes));
    stageRejects(batch, null, writes);
    if (cursor != null) {
      hasCursor = true;
      build = build.ending(true, cursor);
      Build from = decision.from();
      commitAll(
          writes,
          build
              .at(Build.Stage.RESUMABLE)
              .reading(from == null ? Map.of() : from.inputs())
              .with(build.provenance().holding("the batches of a run that failed")),
          batch,
          null);
    } else if (writes.values().stream().anyMatch(write -> write.change() != null)) {
      commitAll(writes, build.at(openStage()), batch, null);
    }
  }

  private Build.Stage openStage() {
    if (hasCursor) {
      return Build.Stage.OPEN_REPEATABLE;
    }
    return decision.scope() == Decision.Scope.REBUILD
        ? Build.Stage.OPEN_REBUILDING
        : Build.Stage.OPEN;
  }

  /**
   * Stages the outputs' last rows, and commits the build.
   *
   * @param all for a restatement, what the transform gives over all of its input
   * @param state the state to keep, and the file that it came from
   * @param hiddenInput what the transform was seen to read beside its inputs
   */
  public void finish(
      Proposal given, @Nullable Proposal all, SavedState state, @Nullable String hiddenInput) {
    boolean accumulates =
        step.definition().incremental().isPresent()
            || outputs.values().stream()
                .anyMatch(output -> declared(output).isKeyed() || appends(output, given));
    given
        .rows()
        .forEach(
            (name, rows) -> {
              if (rows.patch() == null && effect(output(name), rows.mode()) == Effect.REPLACE) {
                output(name).clear();
              }
            });
    if (!accumulates && !decision.keepsRejects()) {
      step.definition().quarantines().forEach(quarantine -> datasets.get(quarantine).clear());
    }
    if (all != null && decision.request().restate() != null) {
      Map<DatasetName, Schema> columns = new LinkedHashMap<>();
      all.rows()
          .forEach(
              (name, rows) ->
                  columns.put(
                      output(name).store().dataset(), output(name).columnsWith(rows.frame())));
      Restatement.requireFit(decision.request().restate(), columns);
    }
    datasets.forkIfKept();
    Map<DatasetWriter, DatasetWriter.Write> writes = new LinkedHashMap<>();
    boolean leavesRowsOut = false;
    for (OutputWriter output : outputs.values()) {
      output.requireFit(role(output, false));
      Proposal.Rows rows = given.rows().get(output.name());
      boolean keeps = rows != null && effect(output, rows.mode()) == Effect.KEEP;
      leavesRowsOut |=
          keeps
              || (rows == null
                  && effect(output, declared(output)) == Effect.KEEP
                  && appends(output, given));
      if (keeps && declared(output) == WriteMode.OVERWRITE && !decision.isIncremental()) {
        warnings.add(
            "'%s' already has the rows of this input. To append them again, run with --force."
                .formatted(output.store().dataset()));
      }
      stage(output, keeps ? null : rows, given, all, true, writes);
      if (rows != null && !accumulates && decision.maintenance().keepsEqualRows()) {
        writes.computeIfPresent(
            output.dataset(), (dataset, write) -> dataset.unlessEqual(write, rows.frame()));
      }
    }
    stageRejects(given, all, writes);
    build = build.with(provenanceAfter(given, state, hiddenInput));
    // State must not move past rows that are thrown away.
    Build finished = build.ending(accumulates, leavesRowsOut ? build.state() : state.values());
    commitAll(
        writes, finished.with(finished.provenance().reading(hiddenInput)), given, state.file());
  }

  /** Adds what only the call could show of the rows' making. */
  private Provenance provenanceAfter(
      Proposal given, SavedState state, @Nullable String hiddenInput) {
    Provenance provenance = build.provenance();
    if (hiddenInput != null) {
      provenance =
          provenance
              .shapedBy("more than its inputs, as " + hiddenInput)
              .holding(state.values().isEmpty() ? null : "rows that were fetched under a cursor");
    }
    boolean appendsByEarlierRows =
        given.rows().values().stream()
            .anyMatch(rows -> rows.readBack() && rows.mode() == WriteMode.APPEND);
    return appendsByEarlierRows ? provenance.shapedBy("the order of batches") : provenance;
  }

  /**
   * Adds rows that come from a quarantine, which is left with those that are rejected again or
   * {@code held}.
   */
  public void release(DatasetName quarantine, Proposal given, Frame held) {
    datasets.forkIfKept();
    Map<DatasetWriter, DatasetWriter.Write> writes = new LinkedHashMap<>();
    given.rows().forEach((name, rows) -> stage(output(name), rows, given, null, true, writes));
    Map<DatasetName, List<Verdicts.Rejects>> rejects = Rejects.take(given.verdicts());
    rejects
        .computeIfAbsent(quarantine, unused -> new ArrayList<>())
        .add(new Verdicts.Rejects(quarantine, CheckSpec.Side.OUTPUT, "", held));
    datasets.get(quarantine).clear();
    rejects.forEach(
        (name, rows) -> writes.put(datasets.get(name), Rejects.append(datasets.get(name), rows)));
    datasets.amend(writes, build, true);
  }

  private void stage(
      OutputWriter output,
      Proposal.@Nullable Rows rows,
      Proposal given,
      @Nullable Proposal all,
      boolean last,
      Map<DatasetWriter, DatasetWriter.Write> writes) {
    Checker checker = given.checkers().apply(output.name());
    if (rows != null && rows.patch() != null) {
      output.stage(rows.patch(), checker, writes);
      return;
    }
    Revision revision = rows == null ? null : output.revise(rows, checker);
    Expr restated = decision.request().restate();
    if (revision != null
        && rows != null
        && rows.mode() == WriteMode.REPLACE_PARTITIONS
        && output.store().wholePartitions()
        && decision.isIncremental()) {
      build =
          build.with(
              build
                  .provenance()
                  .holding(WholePartitions.admit(step, decision.request(), output, revision)));
    }
    Proposal.Rows whole = all == null ? null : all.rows().get(output.name());
    if (all != null && whole != null && restated != null) {
      revision = output.restate(revision, restated, whole, all.checkers().apply(output.name()));
      all.verdicts().throwIfFailed();
    }
    if (revision == null) {
      output.stageNothing(checker, writes);
      return;
    }
    output.layoutWarning().filter(warning -> last).ifPresent(warnings::add);
    output.stage(
        revision, output.store().mode().isKeyed() || checker.removesRows(), checker, last, writes);
    if (whole != null && output.store().mode() == WriteMode.HISTORY) {
      StoredKeys.requireOneCurrentRow(
          output.store(), output.dataset().after(requireNonNull(writes.get(output.dataset()))));
    }
  }

  private void stageRejects(
      Proposal given, @Nullable Proposal all, Map<DatasetWriter, DatasetWriter.Write> writes) {
    Expr restated = decision.request().restate();
    Rejects.stage(datasets, given, each -> isNew(each, given), all, restated, writes);
  }

  /**
   * Whether no earlier run can have quarantined the rows, since they are read for the first time.
   */
  private boolean isNew(Verdicts.Rejects rejects, Proposal given) {
    Proposal.Rows rows = given.rows().get(rejects.target());
    if (rejects.side() == CheckSpec.Side.INPUT || rows == null) {
      return rejects.side() == CheckSpec.Side.INPUT
          ? newlyRead.contains(rejects.target())
          : !newlyRead.isEmpty();
    }
    return switch (effect(output(rejects.target()), rows.mode())) {
      case APPEND -> decision.from() != null || written.contains(rejects.quarantine());
      case REVISE -> decision.isIncremental() && !newlyRead.isEmpty();
      case REPLACE -> rows.readBack() || written.contains(rejects.quarantine());
      case KEEP -> false;
    };
  }

  /** Commits the writes, and the build's record to every dataset. */
  private void commitAll(
      Map<DatasetWriter, DatasetWriter.Write> writes,
      Build reached,
      Proposal given,
      @Nullable String claimedState) {
    for (DatasetWriter dataset : datasets.all()) {
      if (!writes.containsKey(dataset)) {
        dataset.stageNothing().ifPresent(nothing -> writes.put(dataset, nothing));
      }
    }
    datasets.commit(
        writes,
        (dataset, change) -> part(dataset, change, reached, given),
        claimedState,
        reached.stage() == Build.Stage.FINISHED);
  }

  /**
   * The first commit accepts the rows as the decision found them. A later one notices another
   * writer.
   */
  private Optional<Manifest.Part> part(
      DatasetWriter dataset, @Nullable TableChange change, Build reached, Proposal given) {
    Role role =
        outputs.values().stream()
            .filter(output -> output.dataset() == dataset)
            .findFirst()
            .map(output -> role(output, appends(output, given)))
            .orElse(Role.SIDE);
    DatasetState state = dataset.own();
    boolean isOpen = reached.stage().isOpen();
    if (isOpen && change == null && state.table() == null) {
      return Optional.empty();
    }
    // A build is restored by a version of each output, and an open one must spare the last record.
    boolean needsVersion = isOpen ? state.open() == null : role.mode() != null;
    TableChange versioned =
        change == null && needsVersion && state.table() != null
            ? new TableChange(
                state.version(), TableChange.Operation.APPEND, List.of(), List.of(), null)
            : change;
    return Optional.of(
        state.part(
            versioned,
            reached,
            role,
            (written.add(dataset.name()) && !dataset.wasFoundIntact())
                || dataset.isCleared()
                || state.isUndisturbed(),
            List.of()));
  }

  /** A handle that is left unwritten goes on as it last chose. */
  private boolean appends(OutputWriter output, Proposal given) {
    Proposal.Rows rows = given.rows().get(output.name());
    BuildRecord last = output.dataset().state().latestRecord();
    return rows != null
        ? rows.mode() == WriteMode.APPEND
        : declared(output) == WriteMode.APPEND || (last != null && last.role().appended());
  }

  private Role role(OutputWriter output, boolean appended) {
    return Role.of(step.definition(), output.store(), declared(output), appended);
  }

  private Effect effect(OutputWriter output, WriteMode mode) {
    return decision.effect(output.store().dataset(), mode);
  }

  private WriteMode declared(OutputWriter output) {
    return Effect.declaredMode(step.definition(), output.store());
  }

  private OutputWriter output(String name) {
    return requireNonNull(outputs.get(name));
  }

  /** What has been committed so far. */
  public List<OutputResult> results() {
    return datasets.results();
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public void close() {
    datasets.close();
  }
}
