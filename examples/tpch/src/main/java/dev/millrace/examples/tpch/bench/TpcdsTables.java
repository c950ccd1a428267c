package dev.millrace.examples.tpch.bench;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.export.Format;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The TPC-DS tables as Parquet files. */
final class TpcdsTables {
  static final List<Table> ALL =
      Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION).toList();

  private static final int BATCH_ROWS = 8192;

  private TpcdsTables() {}

  static Path file(Path folder, Table table) {
    return folder.resolve(table.getName() + ".parquet");
  }

  static void write(Path folder, double scale) throws IOException {
    Files.createDirectories(folder);
    for (Table table : ALL) {
      // Spark's queries know this column by the name that it had in an earlier standard.
      Schema schema =
          new Schema(
              Stream.of(table.getColumns())
                  .map(
                      column ->
                          new Field(
                              column.getName().replace("review_date_sk", "review_date"),
                              type(column.getType())))
                  .toList());
      Iterator<List<List<String>>> rows =
          Results.constructResults(
                  table, Session.getDefaultSession().withScale(scale).withTable(table))
              .iterator();
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(file(folder, table)))) {
        Format.PARQUET.write(schema, () -> nextBatch(schema, rows), out);
      }
    }
  }

  private static @Nullable Batch nextBatch(Schema schema, Iterator<List<List<String>>> generated) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    while (rows.size() < BATCH_ROWS && generated.hasNext()) {
      List<String> texts = generated.next().get(0);
      List<@Nullable Object> row = new ArrayList<>();
      for (int column = 0; column < schema.size(); column++) {
        row.add(texts.get(column) == null ? null : parse(texts.get(column), schema.type(column)));
      }
      rows.add(row);
    }
    return rows.isEmpty() ? null : Batch.of(schema, rows);
  }

  private static Object parse(String text, Type type) {
    return switch (type.kind()) {
      case INT -> Integer.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case DATE -> LocalDate.parse(text);
      default -> text;
    };
  }

  private static Type type(ColumnType type) {
    return switch (type.getBase()) {
      case INTEGER, IDENTIFIER -> Type.INT;
      case DECIMAL ->
          Type.decimal(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
      case DATE -> Type.DATE;
      case VARCHAR, CHAR, TIME -> Type.STRING;
    };
  }
}
