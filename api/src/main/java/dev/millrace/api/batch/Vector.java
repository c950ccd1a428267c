package dev.millrace.api.batch;

import dev.millrace.api.frame.Type;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Batch}.
 *
 * <p>A vector shares its arrays with whoever made or reads it, so nobody writes to them once it
 * exists. They may be longer than {@link #size()}. What a primitive array holds at a null row is
 * unspecified.
 *
 * <table>
 *   <caption>Which class holds which type</caption>
 *   <tr><td>{@link BooleanVector}<td>boolean
 *   <tr><td>{@link IntVector}<td>byte, short, int, date
 *   <tr><td>{@link LongVector}<td>long, timestamps; decimals of up to 18 digits, and wider ones whose values fit
 *   <tr><td>{@link DoubleVector}<td>float, double
 *   <tr><td>{@link BytesVector} or {@link DictionaryVector}<td>string, binary
 *   <tr><td>{@link ObjectVector}<td>other decimals, array, struct, map, the null type
 * </table>
 */
public abstract sealed class Vector implements Serializable
    permits BooleanVector,
        IntVector,
        LongVector,
        DoubleVector,
        BytesVector,
        DictionaryVector,
        ObjectVector {
  private final Type type;
  private final int size;
  private final boolean @Nullable [] nulls;

  Vector(Type type, int size, boolean @Nullable [] nulls) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
  }

  /** A vector of Java values, as {@link Type} lists them. */
  public static Vector of(Type type, List<?> values) {
    VectorBuilder builder = new VectorBuilder(type, values.size());
    values.forEach(builder::add);
    return builder.build();
  }

  /** One value, {@code size} times. */
  public static Vector repeat(Type type, @Nullable Object value, int size) {
    return of(type, Collections.singletonList(value)).take(new int[size], size);
  }

  public final Type type() {
    return type;
  }

  public final int size() {
    return size;
  }

  /** True at each null row, or no array at all when no row is null. */
  public final boolean @Nullable [] nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** The row's Java value, as {@link Type} lists them. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : value(row);
  }

  /** The rows at the first {@code count} positions of {@code rows}, none of them negative. */
  public final Vector take(int[] rows, int count) {
    return take(rows, count, nulls == null ? null : gather(nulls, rows, count));
  }

  abstract Object value(int row);

  abstract Vector take(int[] rows, int count, boolean @Nullable [] takenNulls);

  static boolean[] gather(boolean[] values, int[] rows, int count) {
    boolean[] taken = new boolean[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return taken;
  }

  static int[] gather(int[] values, int[] rows, int count) {
    int[] taken = new int[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return taken;
  }
}
