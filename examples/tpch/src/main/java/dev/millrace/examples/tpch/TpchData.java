package dev.millrace.examples.tpch;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.export.Format;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Generates the TPC-H tables, with money and quantities as {@code decimal(15,2)}. */
public final class TpchData {
  public static final List<String> TABLES =
      TpchTable.getTables().stream().map(TpchTable::getTableName).toList();

  static final Type MONEY = Type.decimal(15, 2);
  private static final int BATCH_ROWS = 8192;

  private TpchData() {}

  /**
   * Takes a folder, {@code data} by default, and a scale, 0.01 by default. Writes Parquet and CSV.
   */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments.length > 0 ? arguments[0] : "data");
    double scale = arguments.length > 1 ? Double.parseDouble(arguments[1]) : TpchAnswers.SCALE;
    write(folder, scale, Format.PARQUET);
    write(folder, scale, Format.CSV);
  }

  /** Writes each table to its {@link #file}. */
  public static void write(Path folder, double scale, Format format) throws IOException {
    Files.createDirectories(folder);
    for (String table : TABLES) {
      Path file = file(folder, table, format);
      Path unfinished = file.resolveSibling(file.getFileName() + ".tmp");
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(unfinished))) {
        format.write(schema(table), rows(table, scale), out);
      }
      Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  public static Path file(Path folder, String table, Format format) {
    return folder.resolve(table + "." + format.extension());
  }

  public static Schema schema(String table) {
    return new Schema(
        TpchTable.getTable(table).getColumns().stream()
            .map(column -> new Field(column.getColumnName(), type(column)))
            .toList());
  }

  /** A table's rows, made as they are read. */
  public static BatchReader rows(String table, double scale) {
    return rows(table, scale, new TpchTables.Part(1, 1));
  }

  static BatchReader rows(String table, double scale, TpchTables.Part part) {
    return rows(TpchTable.getTable(table), scale, part);
  }

  private static <E extends TpchEntity> BatchReader rows(
      TpchTable<E> table, double scale, TpchTables.Part part) {
    Iterator<E> entities = table.createGenerator(scale, part.number(), part.of()).iterator();
    return () -> {
      List<E> rows = new ArrayList<>(BATCH_ROWS);
      while (rows.size() < BATCH_ROWS && entities.hasNext()) {
        rows.add(entities.next());
      }
      return rows.isEmpty()
          ? null
          : new Batch(
              rows.size(),
              table.getColumns().stream().map(column -> vector(column, rows)).toList());
    };
  }

  private static <E extends TpchEntity> Vector vector(TpchColumn<E> column, List<E> rows) {
    VectorBuilder values = new VectorBuilder(type(column), rows.size());
    for (E row : rows) {
      switch (column.getType().getBase()) {
        case IDENTIFIER -> values.addLong(column.getIdentifier(row));
        case INTEGER -> values.addInt(column.getInteger(row));
        case DATE -> values.addInt(column.getDate(row));
        case DOUBLE -> values.addLong(Math.round(column.getDouble(row) * 100));
        case VARCHAR -> values.add(column.getString(row));
      }
    }
    return values.build();
  }

  private static Type type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Type.LONG;
      case INTEGER -> Type.INT;
      case DATE -> Type.DATE;
      case DOUBLE -> MONEY;
      case VARCHAR -> Type.STRING;
    };
  }
}
