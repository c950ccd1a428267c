package dev.millrace.api.batch;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows, as columns of one length. A batch with no columns still has a row count. */
public record Batch(int rows, List<Vector> columns) implements Serializable {
  public Batch {
    columns = List.copyOf(columns);
  }

  /** A batch of rows that are lists of Java values, as {@link Type} lists them. */
  public static Batch of(Schema schema, List<? extends List<?>> rows) {
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      VectorBuilder builder = new VectorBuilder(schema.type(column), rows.size());
      for (List<?> row : rows) {
        builder.add(row.get(column));
      }
      columns.add(builder.build());
    }
    return new Batch(rows.size(), columns);
  }

  public Vector column(int index) {
    return columns.get(index);
  }

  /** One row's Java values. */
  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      values.add(column.get(row));
    }
    return values;
  }

  /** The columns at these positions, in the order given. */
  public Batch select(List<Integer> positions) {
    return new Batch(rows, positions.stream().map(columns::get).toList());
  }

  /** The rows at the first {@code count} positions of {@code positions}. */
  public Batch take(int[] positions, int count) {
    List<Vector> taken = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      taken.add(column.take(positions, count));
    }
    return new Batch(count, taken);
  }
}
