package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.engine.PlanNodes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What new rows do to a dataset.
 *
 * @param insert rows to add, with all of the dataset's columns
 * @param evict the rows to take out, as values of some of their columns; null matches null
 * @param remember changes for the dataset's change log
 */
record Revision(Frame insert, @Nullable Frame evict, @Nullable Frame remember) {
  static Revision adding(Frame rows) {
    return new Revision(rows, null, null);
  }

  /** The new rows, and those of {@code existing} that stay. */
  Frame after(@Nullable Frame existing) {
    if (existing == null) {
      return insert;
    }
    Frame conformed = Frames.conform(existing, insert.schema());
    return insert.union(evict == null ? conformed : matching(conformed, evict, JoinType.ANTI));
  }

  /** A semi or anti join on all columns of {@code keys}. */
  static Frame matching(Frame rows, Frame keys, JoinType type) {
    return rows.join(Frames.hide(keys), sameValues(keys.schema().fields()), type);
  }

  /** Whether each column equals its {@linkplain Frames#hidden hidden} namesake. */
  static Expr sameValues(List<Field> fields) {
    return fields.stream()
        .map(
            field ->
                comparable(col(field.name()), field.type())
                    .eqNullSafe(comparable(col(Frames.hidden(field.name())), field.type())))
        .reduce(Expr::and)
        .orElse(lit(true));
  }

  /** Maps cannot be compared, so their text stands for them. */
  static Expr comparable(Expr value, Type type) {
    return hasMap(type) ? value.cast(Type.STRING) : value;
  }

  private static boolean hasMap(Type type) {
    return type instanceof Type.MapOf || PlanNodes.parts(type).stream().anyMatch(Revision::hasMap);
  }
}
