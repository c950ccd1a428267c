package dev.millrace.runtime.check;

import static dev.millrace.api.frame.Functions.*;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checks of one input or output. The frames that it is given must give the same rows each time
 * they are read.
 */
public final class Checker {
  /** The column that a quarantine adds to each row. */
  public static final String FAILED_CHECKS = "failed_checks";

  private static final String LATE = "__late";
  private static final String NAME_SEPARATOR = ", ";

  private final CheckSpec spec;
  private final Function<String, Frame> inputs;
  private final Verdicts verdicts;

  /** {@code inputs} gives all rows of the input that a reference names. */
  public Checker(
      TransformDefinition transform,
      CheckSpec.Side side,
      String target,
      Function<String, Frame> inputs,
      Verdicts verdicts) {
    this.spec =
        new CheckSpec(
            side,
            target,
            transform.checks().stream()
                .filter(each -> each.side() == side && each.target().equals(target))
                .flatMap(each -> each.checks().stream())
                .distinct()
                .toList());
    this.inputs = inputs;
    this.verdicts = verdicts;
  }

  private Checker(CheckSpec spec, Function<String, Frame> inputs, Verdicts verdicts) {
    this.spec = spec;
    this.inputs = inputs;
    this.verdicts = verdicts;
  }

  public Checker only(Predicate<Check> wanted) {
    return new Checker(new CheckSpec(spec.side(), spec.target(), checks(wanted)), inputs, verdicts);
  }

  /** The checks that fit these columns. Stored rows may be older than a column that one names. */
  public Checker fitting(Frame rows) {
    return only(
        check -> {
          try {
            only(check::equals).bind(rows, rows);
            return true;
          } catch (SchemaException e) {
            return false;
          }
        });
  }

  public Verdicts verdicts() {
    return verdicts;
  }

  public boolean isEmpty() {
    return spec.checks().isEmpty();
  }

  public boolean removesRows() {
    return spec.checks().stream().anyMatch(check -> check.action().removesRows());
  }

  /** Fails with a {@link SchemaException} if a check does not fit these columns. Reads no rows. */
  public void bind(Frame rows, Frame whole) {
    flag(rows, checks(Checker::isAboutOneRow), whole);
    flag(whole, checks(check -> check.rule() instanceof Check.Key), whole);
    checks(check -> check.rule() instanceof Check.Aggregate)
        .forEach(check -> whole.agg(not(((Check.Aggregate) check.rule()).holds())));
  }

  /** Judges the schema contracts. */
  public void judgeSchema(Schema schema) {
    for (Check check : spec.checks()) {
      if (check.rule() instanceof Check.Contract contract) {
        List<String> breaches = Contracts.breaches(contract, schema);
        verdicts.put(spec, check, breaches.isEmpty() ? 0 : 1, String.join("; ", breaches));
      }
    }
    verdicts.throwIfFailed();
  }

  /**
   * Judges, in one pass, the checks that look at one row at a time, and returns the rows that stay.
   */
  public Frame screen(Frame rows) {
    return sift(rows, checks(Checker::isAboutOneRow), rows);
  }

  /**
   * Takes out the new rows whose key would be repeated, for the keys that drop or quarantine.
   * {@code whole} gives the dataset as it would be with them.
   */
  public Frame screenKeys(Frame rows, Supplier<Frame> whole) {
    List<Check> keys =
        checks(check -> check.rule() instanceof Check.Key && check.action().removesRows());
    return keys.isEmpty() ? rows : sift(rows, keys, whole.get());
  }

  /**
   * Takes out the rows that would have lost their key to an earlier batch, had the batches come one
   * run at a time. {@code batches} gives the same rows, with their batch's number in {@link
   * Frames#BATCH}, and is only asked when a key is repeated.
   */
  public Frame screenKeysInOrder(Frame rows, Supplier<Optional<Frame>> batches) {
    List<Check> removing =
        checks(check -> check.rule() instanceof Check.Key && check.action().removesRows());
    List<Check.Key> keys = removing.stream().map(check -> (Check.Key) check.rule()).toList();
    Frame numbered =
        keys.stream().anyMatch(key -> Keys.violations(key, rows) > 0)
            ? batches.get().map(this::withoutBrokenRows).orElse(null)
            : null;
    if (numbered == null) {
      return rows;
    }
    // An input keeps the rows that were taken out, so they still hold their key.
    Frame marked = Keys.flagLate(numbered, keys, spec.side() == CheckSpec.Side.INPUT, LATE);
    List<String> columns = rows.schema().names();
    sift(Frames.select(marked.filter(col(LATE)), columns), removing, rows);
    return Frames.select(marked.filter(not(col(LATE))), columns);
  }

  /** Judges every check on rows that are a whole dataset, and returns those that stay. */
  public Frame judgeWhole(Frame rows) {
    return judgeWhole(rows, Optional::empty);
  }

  /**
   * As {@link #judgeWhole(Frame)}, where a repeated key stays with the first of {@code batches}.
   */
  public Frame judgeWhole(Frame rows, Supplier<Optional<Frame>> batches) {
    Frame screened = screenKeysInOrder(screen(rows), batches);
    Frame kept = screenKeys(screened, () -> screened);
    judgeKeys(() -> kept);
    judgeAggregates(() -> kept);
    return kept;
  }

  /** The rows that {@link #screen} would keep, without judging or counting. */
  public Frame withoutBrokenRows(Frame rows) {
    return without(rows, Checker::isAboutOneRow);
  }

  /**
   * The rows that {@link #screenKeys} would keep if they were the whole dataset, without judging or
   * counting.
   */
  public Frame withoutRepeatedKeys(Frame rows) {
    return without(rows, check -> check.rule() instanceof Check.Key);
  }

  private Frame without(Frame rows, Predicate<Check> kind) {
    List<Check> removing = checks(kind.and(check -> check.action().removesRows()));
    Flagged flagged = flag(rows, removing, rows);
    return removing.isEmpty() ? rows : flagged.where(not(flagged.anyOf(removing)));
  }

  /** Judges the keys that fail or warn. */
  public void judgeKeys(Supplier<Frame> whole) {
    for (Check check :
        checks(each -> each.rule() instanceof Check.Key && !each.action().removesRows())) {
      Frame rows = whole.get();
      Flagged flagged = flag(rows, List.of(check), rows);
      verdicts.put(spec, check, 0, "");
      verdicts.countRows(
          spec,
          check,
          Keys.violations((Check.Key) check.rule(), rows),
          flagged.where(flagged.anyOf(List.of(check))));
    }
  }

  /** Judges row counts and other bounds on aggregates, in one pass. */
  public void judgeAggregates(Supplier<Frame> whole) {
    List<Check> bounds = checks(check -> check.rule() instanceof Check.Aggregate);
    if (bounds.isEmpty()) {
      return;
    }
    List<Expr> conditions =
        bounds.stream().map(check -> ((Check.Aggregate) check.rule()).holds()).toList();
    List<@Nullable Object> held =
        Frames.aggregate(
            whole.get(), Stream.concat(conditions.stream(), Stream.of(count())).toList());
    for (int i = 0; i < bounds.size(); i++) {
      boolean broken = Boolean.FALSE.equals(held.get(i));
      verdicts.put(
          spec,
          bounds.get(i),
          broken ? 1 : 0,
          broken
              ? conditions.get(i) + " does not hold over " + held.get(bounds.size()) + " rows"
              : "");
    }
  }

  private Frame sift(Frame rows, List<Check> checks, Frame whole) {
    if (checks.isEmpty()) {
      return rows;
    }
    Flagged flagged = flag(rows, checks, whole);
    Expr removed =
        flagged.anyOf(checks.stream().filter(check -> check.action().removesRows()).toList());
    // Rows that are taken out are never committed, so they cannot fail the transform.
    List<Expr> broken =
        checks.stream()
            .map(
                check ->
                    check.action().removesRows()
                        ? flagged.anyOf(List.of(check))
                        : flagged.anyOf(List.of(check)).and(not(removed)))
            .toList();
    List<@Nullable Object> counts =
        Frames.aggregate(flagged.frame, broken.stream().map(flag -> count(when(flag, 1))).toList());
    boolean anyRemoved = false;
    for (int i = 0; i < checks.size(); i++) {
      long violations = (Long) requireNonNull(counts.get(i));
      verdicts.countRows(spec, checks.get(i), violations, flagged.where(broken.get(i)));
      anyRemoved |= violations > 0 && checks.get(i).action().removesRows();
    }
    quarantine(flagged, checks, anyRemoved);
    return anyRemoved ? flagged.where(not(removed)) : rows;
  }

  private void quarantine(Flagged flagged, List<Check> checks, boolean anyRemoved) {
    Expr names =
        concatWs(
            NAME_SEPARATOR,
            checks.stream()
                .map(check -> when(flagged.anyOf(List.of(check)), check.name()))
                .toArray(Expr[]::new));
    checks.stream()
        .map(Check::quarantine)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(
            dataset -> {
              Expr held =
                  flagged.anyOf(
                      checks.stream().filter(check -> dataset.equals(check.quarantine())).toList());
              Frame rows = flagged.frame.filter(held).withColumn(FAILED_CHECKS, names);
              rows =
                  Frames.select(
                      rows,
                      Stream.concat(
                              flagged.columns.stream()
                                  .filter(name -> !name.equalsIgnoreCase(FAILED_CHECKS)),
                              Stream.of(FAILED_CHECKS))
                          .toList());
              verdicts.reject(
                  new Verdicts.Rejects(
                      dataset, spec.side(), spec.target(), anyRemoved ? rows : Frames.empty(rows)));
            });
  }

  /** Adds a boolean column for each check, true where the row breaks it. */
  private Flagged flag(Frame rows, List<Check> checks, Frame whole) {
    Frame frame = rows;
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      try {
        if (check.rule() instanceof Check.Condition condition) {
          frame = frame.withColumn(Flagged.name(i), coalesce(not(condition.holds()), lit(false)));
        } else if (check.rule() instanceof Check.Reference reference) {
          frame =
              Keys.flagDangling(frame, reference, inputs.apply(reference.input()), Flagged.name(i));
        } else if (check.rule() instanceof Check.Key key) {
          frame = Keys.flagRepeated(frame, key, whole, Flagged.name(i));
        }
      } catch (SchemaException e) {
        throw new SchemaException("check '" + check.name() + "': " + e.getMessage());
      }
    }
    return new Flagged(frame, rows.schema().names(), checks);
  }

  private List<Check> checks(Predicate<Check> wanted) {
    return spec.checks().stream().filter(wanted).toList();
  }

  private static boolean isAboutOneRow(Check check) {
    return check.rule() instanceof Check.Condition || check.rule() instanceof Check.Reference;
  }

  private record Flagged(Frame frame, List<String> columns, List<Check> checks) {
    static String name(int check) {
      return "__broke_" + check;
    }

    Expr anyOf(List<Check> some) {
      return some.stream()
          .map(check -> col(name(checks.indexOf(check))))
          .reduce(Expr::or)
          .orElse(lit(false));
    }

    Frame where(Expr condition) {
      return Frames.select(frame.filter(condition), columns);
    }
  }
}
