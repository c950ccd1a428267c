package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.KeySpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.runtime.check.Frames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@link WriteMode#HISTORY}: each key's versions follow from all the changes that it ever had, in
 * order.
 *
 * <p>Those changes are read back from the versions themselves and from the change log, which has
 * the ones that started no version. So a late change lands where it belongs.
 */
final class Timeline {
  private static final String PRECEDENCE = "__precedence";
  private static final String CHANGES_NOTHING = "__changes_nothing";

  private final KeySpec keys;
  private final Schema versionSchema;
  private final Schema eventSchema;

  private Timeline(KeySpec keys, Schema versionSchema) {
    this.keys = keys;
    this.versionSchema = versionSchema;
    this.eventSchema =
        new Schema(
                versionSchema.fields().stream()
                    .filter(field -> !field.name().equalsIgnoreCase(keys.validTo()))
                    .toList())
            .plus(List.of(new Field(Changes.DELETES, Type.BOOLEAN)));
  }

  static Revision revise(
      Changes changes, @Nullable Frame existing, @Nullable Frame log, FrameEngine engine) {
    KeySpec keys = changes.keys();
    String order = keys.orderBy();
    Schema schema = changes.schemaOnceAppliedTo(existing);
    Frame affected = Frames.select(changes.rows(), keys.columns());
    Frame none = Frames.over(affected, Frames.emptyPlan(schema));
    Frame old =
        existing == null
            ? none
            : engine.retain(
                Frames.matching(Frames.conform(existing, schema), affected, JoinType.SEMI));
    Frame incoming =
        changes
            .rows()
            .withColumn(keys.validFrom(), order == null ? lit(now(old, keys)) : col(order));
    return new Timeline(keys, schema)
        .revise(
            old,
            log == null || order == null ? null : Frames.matching(log, affected, JoinType.SEMI),
            incoming,
            engine);
  }

  /**
   * The time of changes that bring none: never before one that is stored, whatever this machine's
   * clock says.
   */
  private static Instant now(Frame old, KeySpec keys) {
    Instant now = old.evaluator().now().truncatedTo(ChronoUnit.MICROS);
    return Frames.aggregate(old, List.of(max(greatest(col(keys.validFrom()), col(keys.validTo())))))
                    .get(0)
                instanceof Instant last
            && !last.isBefore(now)
        ? last.plus(1, ChronoUnit.MICROS)
        : now;
  }

  private Revision revise(Frame old, @Nullable Frame log, Frame incoming, FrameEngine engine) {
    List<String> moment =
        Stream.concat(keys.columns().stream(), Stream.of(keys.validFrom())).toList();
    // Of two events at one moment the new one counts, so a change that is sent again corrects.
    Frame events =
        events(old.withColumn(Changes.DELETES, lit(false)), 0)
            .union(
                events(
                    old.filter(col(keys.validTo()).isNotNull())
                        .withColumn(keys.validFrom(), col(keys.validTo()))
                        .withColumn(Changes.DELETES, lit(true)),
                    1))
            .union(events(incoming, -1));
    events =
        Changes.firstOfEach(
                log == null ? events : events.union(events(log, 2)), moment, col(PRECEDENCE))
            .drop(PRECEDENCE);
    Frame judged = engine.retain(events.withColumn(CHANGES_NOTHING, changesNothing()));
    Frame versions =
        Frames.conform(
            judged
                .filter(not(col(CHANGES_NOTHING)))
                .withColumn(keys.validTo(), inOrder(lead(col(keys.validFrom()), 1)))
                .filter(not(col(Changes.DELETES))),
            versionSchema);
    Frame idle = judged.filter(col(CHANGES_NOTHING)).drop(CHANGES_NOTHING);
    return difference(old, versions, moment)
        .withLog(keys.orderBy() == null ? null : difference(log, idle, moment));
  }

  /**
   * What makes {@code wanted} of {@code stored}, where no two rows have the same {@code identity}.
   */
  private static Revision difference(@Nullable Frame stored, Frame wanted, List<String> identity) {
    if (stored == null) {
      return Revision.adding(wanted);
    }
    Frame before = Frames.conform(stored, wanted.schema());
    return Revision.replacing(
        Frames.select(Frames.matching(before, wanted, JoinType.ANTI), identity),
        Frames.matching(wanted, before, JoinType.ANTI),
        null);
  }

  private Frame events(Frame rows, int precedence) {
    return Frames.conform(rows, eventSchema).withColumn(PRECEDENCE, lit(precedence));
  }

  private Expr changesNothing() {
    Set<String> untracked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    untracked.addAll(keys.columns());
    Stream.of(keys.orderBy(), keys.validFrom(), keys.validTo())
        .filter(Objects::nonNull)
        .forEach(untracked::add);
    Expr sameAsBefore =
        versionSchema.fields().stream()
            .filter(field -> !untracked.contains(field.name()))
            .map(field -> Frames.comparable(col(field.name()), field.type()))
            .map(value -> value.eqNullSafe(inOrder(lag(value, 1))))
            .reduce(Expr::and)
            .orElse(lit(true));
    Expr wasAbsent = coalesce(inOrder(lag(col(Changes.DELETES), 1)), lit(true));
    return when(col(Changes.DELETES), wasAbsent).otherwise(not(wasAbsent).and(sameAsBefore));
  }

  private Expr inOrder(Expr function) {
    return function.over(
        Window.partitionBy(Frames.columns(keys.columns())).orderBy(col(keys.validFrom())));
  }
}
