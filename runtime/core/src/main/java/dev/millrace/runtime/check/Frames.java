package dev.millrace.runtime.check;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.api.frame.Functions.rowNumber;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.engine.PlanNodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Frame operations over columns that are only known at run time, which checks and write modes
 * share.
 */
public final class Frames {
  /** The column that {@link #numbered} adds. */
  public static final String BATCH = "__batch";

  private static final String COPY = "__copy";

  private Frames() {}

  /** The rows of both, with the columns of both. */
  public static Frame unionByName(Frame some, Frame more) {
    Schema both =
        some.schema()
            .plus(
                more.schema().fields().stream()
                    .filter(field -> !some.schema().contains(field.name()))
                    .toList());
    return withColumnsOf(some, both).union(withColumnsOf(more, both));
  }

  private static Frame withColumnsOf(Frame frame, Schema schema) {
    Frame extended = frame;
    for (Field field : schema.fields()) {
      extended =
          frame.schema().contains(field.name())
              ? extended
              : extended.withColumn(field.name(), lit(null).cast(field.type()));
    }
    return extended;
  }

  /** The rows of all batches, each with its batch's number. None for fewer than two batches. */
  public static Optional<Frame> numbered(List<Frame> batches) {
    return batches.size() < 2
        ? Optional.empty()
        : Optional.of(numbered(batches, 0, batches.size()));
  }

  private static Frame numbered(List<Frame> batches, int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1
        ? batches.get(from).withColumn(BATCH, lit(from))
        : numbered(batches, from, middle).union(numbered(batches, middle, to));
  }

  public static boolean fits(Expr condition, Frame frame) {
    return misfit(condition, frame).isEmpty();
  }

  /** Why a condition does not fit the frame's columns, or no text if it does. */
  public static String misfit(Expr condition, Frame frame) {
    try {
      Frame unused = frame.filter(condition);
      return "";
    } catch (SchemaException e) {
      return String.valueOf(e.getMessage());
    }
  }

  public static Expr[] columns(List<String> names) {
    return names.stream().map(name -> col(name)).toArray(Expr[]::new);
  }

  public static Frame select(Frame frame, List<String> names) {
    return frame.select(columns(names));
  }

  /** Names for these columns that clash with no user's. */
  public static List<String> hidden(List<String> names) {
    return names.stream().map(Frames::hidden).toList();
  }

  public static String hidden(String name) {
    return "__other_" + name;
  }

  /**
   * The frame with its columns under their {@link #hidden} names, ready to be joined to one with
   * the same columns.
   */
  public static Frame hide(Frame frame) {
    return frame.select(
        frame.schema().names().stream()
            .map(name -> col(name).as(hidden(name)))
            .toArray(Expr[]::new));
  }

  /** Exactly the columns of {@code schema}, matched by name. One that the frame lacks is null. */
  public static Frame conform(Frame frame, Schema schema) {
    return frame.schema().equals(schema)
        ? frame
        : frame.select(
            schema.fields().stream()
                .map(
                    field ->
                        (frame.schema().contains(field.name()) ? col(field.name()) : lit(null))
                            .cast(field.type())
                            .as(field.name()))
                .toArray(Expr[]::new));
  }

  /** The same columns and no rows, with nothing left to read. */
  public static Frame empty(Frame frame) {
    return over(frame, emptyPlan(frame.schema()));
  }

  /** Whether it is plain, without evaluating it, that the frame has no rows. */
  public static boolean isKnownEmpty(Frame frame) {
    return frame.plan() instanceof Plan.Scan scan
        && scan.source() instanceof MemorySource rows
        && rows.rowCount() == 0;
  }

  public static Plan emptyPlan(Schema schema) {
    return new Plan.Scan(new MemorySource("no rows", schema, List.of()));
  }

  /** Another plan, on the same engine as {@code frame}. */
  public static Frame over(Frame frame, Plan plan) {
    return Frame.of("rows", plan, frame.evaluator());
  }

  public static List<List<@Nullable Object>> rows(Frame frame) {
    return frame.evaluator().rows(frame.plan()).toRows();
  }

  /** The value of each aggregate over all rows. */
  public static List<@Nullable Object> aggregate(Frame frame, List<Expr> aggregates) {
    return rows(frame.agg(
            IntStream.range(0, aggregates.size())
                .mapToObj(i -> aggregates.get(i).as("__" + i))
                .toArray(Expr[]::new)))
        .get(0);
  }

  /** A semi or anti join on all columns of {@code keys}. */
  public static Frame matching(Frame rows, Frame keys, JoinType type) {
    return rows.join(hide(keys), sameValues(keys.schema().fields()), type);
  }

  /**
   * As {@link Frame#exceptAll}, but on the columns of {@code others} alone, which may hold maps. It
   * has at least one.
   */
  public static Frame exceptAll(Frame rows, Frame others) {
    Schema compared = others.schema();
    // Numbering sorts, so it is kept from the rows that have no match anyway.
    Frame alike = matching(others, select(rows, compared.names()), JoinType.SEMI);
    return matching(copies(rows, compared), copies(alike, compared), JoinType.ANTI).drop(COPY);
  }

  private static Frame copies(Frame rows, Schema compared) {
    Expr[] values =
        compared.fields().stream()
            .map(field -> comparable(col(field.name()), field.type()))
            .toArray(Expr[]::new);
    return rows.withColumn(COPY, rowNumber().over(Window.partitionBy(values).orderBy(values[0])));
  }

  /** Whether each column equals its {@linkplain #hidden hidden} namesake. */
  public static Expr sameValues(List<Field> fields) {
    return fields.stream()
        .map(
            field ->
                comparable(col(field.name()), field.type())
                    .eqNullSafe(comparable(col(hidden(field.name())), field.type())))
        .reduce(Expr::and)
        .orElse(lit(true));
  }

  /** Maps cannot be compared, so their text stands for them. */
  public static Expr comparable(Expr value, Type type) {
    return hasMap(type) ? value.cast(Type.STRING) : value;
  }

  private static boolean hasMap(Type type) {
    return type instanceof Type.MapOf || PlanNodes.parts(type).stream().anyMatch(Frames::hasMap);
  }
}
