package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.export.Format;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one derived output is brought up to date: by a rebuild that leaves helper data behind, or
 * from its inputs' changes. Making one evaluates nothing.
 */
public final class Refresh {
  /**
   * The output as its last build left it.
   *
   * @param files how many its rows lie in
   * @param changes of the scans whose rows have changed since
   */
  public record Since(String build, Plan stored, int files, Map<Plan.Scan, InputChange> changes) {
    long changedBytes() {
      return changes.values().stream().mapToLong(InputChange::bytes).sum();
    }

    Evaluation following(Evaluation evaluation) {
      return evaluation.following(changes.values());
    }
  }

  /**
   * What evaluating a refresh gave.
   *
   * @param patch null when the transform's own plan is to be written
   * @param gaveUp why it is rebuilt although it was to be maintained
   * @param tables the helper data of the new rows
   */
  public record Outcome(
      @Nullable Patch patch,
      @Nullable MustRebuild gaveUp,
      Map<String, MemorySource> tables,
      Set<String> unfit) {
    private static final Outcome PLAIN = new Outcome(null, null, Map.of(), Set.of());
  }

  private final Plan root;
  private final HelperData helpers;
  private final MaintainMode mode;
  private final Notes notes;
  private final Summaries summaries;
  private final @Nullable Since since;
  private final @Nullable Function<Evaluation, Outcome> maintain;
  private final boolean needsHelpers;

  private Refresh(Plan root, HelperData helpers, MaintainMode mode) {
    this.root = root;
    this.helpers = helpers;
    this.mode = mode;
    this.notes = helpers.notes();
    this.summaries = new Summaries(root, notes.unfit());
    this.since = null;
    this.maintain = null;
    this.needsHelpers = mode == MaintainMode.ALWAYS;
  }

  private Refresh(
      Refresh rebuild, @Nullable Since since, @Nullable Function<Evaluation, Outcome> maintain) {
    this.root = rebuild.root;
    this.helpers = rebuild.helpers;
    this.mode = rebuild.mode;
    this.notes = rebuild.notes;
    this.summaries = rebuild.summaries;
    this.since = since;
    this.maintain = maintain;
    this.needsHelpers = true;
  }

  /**
   * A rebuild, which also makes the helper data.
   *
   * @param plan over the inputs as they are now
   * @throws MustRebuild if no later build could be maintained either
   */
  public static Refresh rebuilding(Plan plan, HelperData helpers, MaintainMode mode) {
    if (plan.usesClock()) {
      throw new MustRebuild("it reads the clock");
    }
    // A join's keys may be written in a later filter.
    return new Refresh(Evaluation.optimized(plan), helpers, mode);
  }

  /** This rebuild, for an output that would be maintained if it had its helper data. */
  public Refresh forHelpers() {
    return new Refresh(this, null, null);
  }

  private boolean lacksHelpersOf(String build) {
    return !summaries.byName().keySet().stream().allMatch(name -> helpers.has(build, name));
  }

  /**
   * In place of this rebuild, a refresh from the changes.
   *
   * @throws MustRebuild if the plan has a part that no rule covers, or a rebuild would be faster
   */
  public Refresh maintaining(Since last) {
    if (!root.schema().equals(last.stored().schema())) {
      throw new MustRebuild("it is stored with other columns");
    }
    if (mode == MaintainMode.AUTO && notes.favourRebuild(last.changedBytes())) {
      throw new MustRebuild("maintaining it last took longer");
    }
    Analysis analysis = new Analysis(root, last.changes());
    if (summaries.byName().isEmpty()) {
      return patching(last, analysis);
    }
    try {
      if (lacksHelpersOf(last.build())) {
        throw new MustRebuild("it has no helper data yet");
      }
      summaries.byName().values().stream()
          .filter(summary -> analysis.of(summary.input()).changes())
          .forEach(summary -> summary.requireRule(analysis));
      return new Refresh(this, last, evaluation -> fromSummaries(last, analysis, evaluation));
    } catch (MustRebuild cause) {
      if (mode == MaintainMode.AUTO) {
        throw cause;
      }
      try {
        return patching(last, analysis);
      } catch (MustRebuild alsoWithout) {
        throw cause;
      }
    }
  }

  private Refresh patching(Since last, Analysis analysis) {
    Patcher patcher = new Patcher(root, last.stored(), analysis, mode);
    return new Refresh(
        this,
        last,
        evaluation ->
            new Outcome(patcher.patch(last.following(evaluation)), null, Map.of(), Set.of()));
  }

  public boolean maintains() {
    return maintain != null;
  }

  /**
   * Evaluates the changes, or else the summaries. An error may come from rows that never existed
   * together, or from a part that the engine would have skipped, so it is left to the transform's
   * own plan to tell whether it is real.
   *
   * @param own the plan that the transform gave
   */
  public Outcome evaluate(Plan own, Evaluation evaluation) {
    MustRebuild gaveUp = null;
    try {
      if (maintain != null) {
        return maintain.apply(evaluation);
      }
    } catch (MustRebuild cause) {
      gaveUp = cause;
    } catch (MillraceException failure) {
      gaveUp = new MustRebuild("its changes could not be evaluated");
    }
    // Summaries are computed from the inputs, which would repeat a result that readers share.
    boolean sharesRows = own.nodes().stream().anyMatch(Plan.Held.class::isInstance);
    Outcome rebuilt = Outcome.PLAIN;
    try {
      rebuilt =
          summaries.byName().isEmpty() || (sharesRows && !needsHelpers)
              ? rebuilt
              : rebuild(evaluation);
    } catch (DataException failure) {
      rebuilt = Outcome.PLAIN;
    }
    return new Outcome(rebuilt.patch(), gaveUp, rebuilt.tables(), rebuilt.unfit());
  }

  private Outcome rebuild(Evaluation evaluation) {
    Map<String, MemorySource> tables = new HashMap<>();
    Map<String, Plan> plans = new HashMap<>();
    Set<String> unfit = new HashSet<>();
    summaries
        .byName()
        .forEach(
            (name, summary) -> {
              // Where the rows may be too many to bring here, they must not be computed twice.
              Plan rows =
                  summary.definition() instanceof Plan.Aggregate groups && !groups.keys().isEmpty()
                      ? evaluation.retain().apply(groups)
                      : summary.definition();
              MemorySource table =
                  evaluation.collected(rows, summary.mostRows()).map(summary::built).orElse(null);
              if (table == null) {
                unfit.add(Summaries.nameOf(summary));
              } else {
                tables.put(name, table);
              }
              plans.put(
                  name, table == null || rows instanceof Plan.Held ? rows : new Plan.Scan(table));
            });
    Plan result = summaries.over(plans);
    return new Outcome(
        Patch.replacingAll(unfit.isEmpty() ? evaluation.retained(result) : result),
        null,
        unfit.isEmpty() ? tables : Map.of(),
        unfit);
  }

  private Outcome fromSummaries(Since last, Analysis analysis, Evaluation evaluation) {
    Map<String, MemorySource> tables = new HashMap<>();
    Map<String, Plan> plans = new HashMap<>();
    boolean changed = summaries.topReads(last.changes().keySet());
    for (Map.Entry<String, Summary> named : summaries.byName().entrySet()) {
      Summary summary = named.getValue();
      MemorySource before =
          helpers.read(last.build(), named.getKey(), summary.definition().schema());
      MemorySource after =
          analysis.of(summary.input()).changes()
              ? summary.updated(before, analysis, last.following(evaluation), mode)
              : before;
      changed |= !after.equals(before);
      tables.put(named.getKey(), after);
      plans.put(named.getKey(), new Plan.Scan(after));
    }
    Patch patch =
        changed
            ? Patcher.towards(root, evaluation.retained(summaries.over(plans)), last, evaluation)
            : Patch.nothing(root.schema());
    return new Outcome(patch, null, tables, Set.of());
  }

  /** Keeps what the next build needs, once this one is committed. */
  public void record(Outcome outcome, String build, Duration time) {
    Map<String, byte[]> files = new HashMap<>();
    Set<String> unfit = new HashSet<>(outcome.unfit());
    outcome
        .tables()
        .forEach(
            (name, table) -> {
              try {
                ByteArrayOutputStream content = new ByteArrayOutputStream();
                Format.PARQUET.write(table.schema(), table.read(), content);
                files.put(name, content.toByteArray());
              } catch (MillraceException typeThatParquetLacks) {
                unfit.add(Summaries.nameOf(requireNonNull(summaries.byName().get(name))));
              }
            });
    // An attempt that gave up counts as slow maintenance, and tells nothing of a rebuild's time.
    Notes timed =
        since == null ? notes.rebuiltIn(time) : notes.maintainedIn(time, since.changedBytes());
    helpers.replace(build, files, timed.withUnfit(unfit));
  }
}
