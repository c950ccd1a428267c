package dev.millrace.runtime.source.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.storage.Sha256;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table after a position. It asks again for all rows from the position's floor on,
 * and leaves out those whose hashes the position has, so a row that ties with earlier ones, or was
 * committed late, is taken once.
 */
public final class Extract {
  /** What makes a row the same as one that was taken. */
  public enum Identity {
    /** The cursor and the table's primary key, if it has one. */
    KEY,
    /** All of its values, so that any update to a row above the floor brings it again. */
    VALUES
  }

  private static final int MAX_REMEMBERED_ROWS = 1_000_000;

  private final CursorTable table;
  private final Database database;
  private final CursorPosition before;
  private final Identity identity;
  private final JdbcSource rows;
  private final MessageDigest digest = Sha256.start();
  private CursorPosition after;
  private @Nullable String discontinuity;

  Extract(CursorTable table, CursorPosition before, Identity identity) {
    this.table = table;
    this.database = table.query.database();
    this.before = before;
    this.after = before;
    this.identity = identity;
    this.rows =
        new JdbcSource(database.alias(), table.columns, () -> database.transaction(this::fetch));
  }

  public Source source() {
    return rows;
  }

  public long count() {
    return rows.rows().rows();
  }

  /** The position once these rows are taken. */
  public String position() {
    rows.rows();
    return after.write();
  }

  /**
   * Why the table is not the one that the earlier position knew, if it is not. It then gives no
   * rows, and the new position counts all as taken.
   */
  public Optional<String> discontinuity() {
    rows.rows();
    return Optional.ofNullable(discontinuity);
  }

  private RowSpool fetch(Connection connection) throws SQLException {
    RowCopy copy = new RowCopy(database.alias(), table.columns, table.query.options());
    String from = " FROM (" + database.select(connection) + "\n) q";
    BigDecimal highest = table.cursor.highest(from, connection);
    discontinuity = discontinuity(highest);
    // After a discontinuity, the position starts afresh from the rows that are there.
    BigDecimal least = discontinuity == null ? before.floor() : null;
    BigDecimal floor = highest == null ? least : table.cursor.floor(highest);
    floor = floor == null || least == null ? floor : floor.max(least);
    BigDecimal start = discontinuity == null ? least : floor;
    List<String> key = identity == Identity.KEY ? database.primaryKey(connection) : List.of();
    List<String> names =
        key.isEmpty()
            ? rows.schema().names()
            : Stream.concat(key.stream(), Stream.of(table.cursor.name())).distinct().toList();
    // The database judges both floors, so a row that the next run is sent again has its hash here.
    String sql =
        "SELECT q.*, CASE WHEN "
            + table.cursor.condition(floor, connection)
            + " THEN 1 ELSE 0 END"
            + from
            + " WHERE "
            + table.cursor.condition(start, connection);
    try (PreparedStatement query = Database.prepare(connection, sql)) {
      int parameter = 1;
      for (BigDecimal bound : Arrays.asList(floor, start)) {
        if (bound != null) {
          table.cursor.bind(query, parameter++, bound);
        }
      }
      try (ResultSet result = query.executeQuery()) {
        after =
            new CursorPosition(
                table.cursor.name(),
                floor,
                names,
                LongBuffer.wrap(copyNewRows(result, copy, names)));
      }
    }
    return copy.finish().orElseThrow();
  }

  private @Nullable String discontinuity(@Nullable BigDecimal highest) {
    if (before.cursor().isEmpty()) {
      return null;
    } else if (!before.cursor().equalsIgnoreCase(table.cursor.name())) {
      return "its cursor was '" + before.cursor() + "'";
    } else if (table.cursor.isNumber()
        && highest != null
        && before.floor() != null
        && highest.compareTo(before.floor()) < 0) {
      return "its cursor went back to " + highest.toPlainString();
    }
    // A reader that merges takes no harm from rows that come again.
    return lostColumn()
        .filter(name -> identity == Identity.KEY)
        .map(name -> "it lost the column '" + name + "'")
        .orElse(null);
  }

  private Optional<String> lostColumn() {
    return before.identity().stream().filter(name -> !rows.schema().contains(name)).findFirst();
  }

  /** Returns the hashes of the rows from the new floor on, in order. */
  private long[] copyNewRows(ResultSet result, RowCopy copy, List<String> names)
      throws SQLException {
    table.query.requireColumns(table.columns, result, 1);
    int[] hashedBefore = before.identity().stream().mapToInt(rows.schema()::indexOf).toArray();
    int[] hashedNow = names.stream().mapToInt(rows.schema()::indexOf).toArray();
    boolean allAreNew = before.hashes().limit() == 0 || lostColumn().isPresent();
    LongPredicate wasTaken = before.matcher();
    LongStream.Builder hashes = LongStream.builder();
    int remembered = 0;
    while (result.next()) {
      @Nullable Object[] values = copy.values(result);
      if (result.getInt(values.length + 1) == 1) {
        if (++remembered > MAX_REMEMBERED_ROWS) {
          throw new SourceException(
              database.alias(),
              "more than the limit of "
                  + MAX_REMEMBERED_ROWS
                  + " rows have a null cursor, tie on its highest value or lie within the lookback. Choose a finer 'cursor' or a shorter 'lookback'.");
        }
        hashes.add(hash(values, hashedNow));
      }
      if (discontinuity == null && (allAreNew || !wasTaken.test(hash(values, hashedBefore)))) {
        copy.add(values);
      }
    }
    return hashes.build().sorted().toArray();
  }

  private long hash(@Nullable Object[] values, int[] columns) {
    for (int column : columns) {
      Object value =
          values[column] instanceof BigDecimal number
              ? number.stripTrailingZeros()
              : values[column];
      String text = value == null ? "" : table.columns.get(column).text(value);
      digest.update(((value == null ? -1 : text.length()) + ":" + text).getBytes(UTF_8));
    }
    return ByteBuffer.wrap(digest.digest()).getLong();
  }
}
