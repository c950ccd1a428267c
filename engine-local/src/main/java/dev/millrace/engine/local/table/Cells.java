package dev.millrace.engine.local.table;

import dev.millrace.api.batch.Vector;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An exact column's values: a vector, which others may share, until the first change copies it. */
final class Cells {
  private final Vector shared;
  private @Nullable List<@Nullable Object> own;

  Cells(Vector shared) {
    this.shared = shared;
  }

  int size() {
    return own == null ? shared.size() : own.size();
  }

  @Nullable Object get(int row) {
    if (own != null) {
      return own.get(row);
    }
    Object value = shared.get(Objects.checkIndex(row, shared.size()));
    // Lists and maps belong to the vector, and their new owner must not be able to change them.
    return shared.type().kind().isNested() ? ExactValues.convert(value, shared.type()) : value;
  }

  Vector read(int from, int to) {
    return own == null
        ? shared.take(Vectors.range(from, to), to - from)
        : Vector.of(shared.type(), own.subList(from, to));
  }

  List<@Nullable Object> changeable() {
    if (own == null) {
      List<@Nullable Object> copied = new ArrayList<>(shared.size());
      for (int row = 0; row < shared.size(); row++) {
        copied.add(get(row));
      }
      own = copied;
    }
    return own;
  }
}
