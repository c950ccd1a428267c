package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.TpchData;
import dev.millrace.examples.tpch.bench.peer.DuckDb;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * Generated inputs, made when first needed and then kept. Each appears under its name only when
 * whole.
 */
record Inputs(Path folder, double scale) {
  static final long SMALL_ROWS = 15_000;
  private static final long SHEET_ROWS = 1_000_000;

  /** The files of {@link #varied}, by what is special about them. */
  static final List<Map.Entry<String, String>> VARIED =
      List.of(
          Map.entry("Parquet", "rows.parquet"),
          Map.entry("JSON Lines", "rows.jsonl"),
          Map.entry("gzipped CSV", "rows.csv.gz"),
          Map.entry("CSV of 500 columns and a fiftieth of the rows", "wide.csv"),
          Map.entry("Parquet of 500 columns and a fiftieth of the rows", "wide.parquet"),
          Map.entry("CSV in files of 200 rows", "csv/*.csv"),
          Map.entry("Parquet in files of 200 rows", "parquet/*.parquet"));

  private interface Generator {
    void write(DuckDb db, Path target) throws IOException, SQLException;
  }

  long largeRows() {
    return Math.round(1_000_000 * scale);
  }

  /** The folder of the eight TPC-H tables as Parquet. */
  Path tables() throws IOException {
    if (!TpchData.TABLES.stream()
        .allMatch(table -> Files.exists(TpchData.file(folder, table, Format.PARQUET)))) {
      System.err.println("Generating the TPC-H tables in " + folder);
      TpchData.write(folder, scale, Format.PARQUET);
    }
    return folder;
  }

  /** The folder of the TPC-DS tables. */
  Path tpcds() throws IOException, SQLException {
    return cached("tpcds", (db, target) -> TpcdsTables.write(target, scale));
  }

  Path shuffledCsv(String table) throws IOException, SQLException {
    String file = DuckDb.quote(TpchData.file(tables(), table, Format.PARQUET));
    return cached(
        table + ".csv", (db, target) -> db.copy("FROM " + file + " t ORDER BY hash(t)", target));
  }

  /** A hundredth as many rows as {@code lineitem} has, as CSV. */
  Path onePercent() throws IOException, SQLException {
    String file = DuckDb.quote(shuffledCsv("lineitem"));
    return cached(
        "one-percent.csv",
        (db, target) -> db.copy("FROM " + file + " LIMIT " + Math.round(60_000 * scale), target));
  }

  /** A small CSV file, whatever the scale. */
  Path events() throws IOException, SQLException {
    return cached(
        "events.csv",
        (db, target) ->
            db.copy(
                "SELECT id, customer, amount, day, code FROM (" + rows(SMALL_ROWS) + ")", target));
  }

  /** A million rows at scale 1, of four numbers, a date and a short text, as Parquet. */
  Path narrow() throws IOException, SQLException {
    return cached(
        "narrow.parquet",
        (db, target) ->
            db.copy("SELECT * EXCLUDE (note) FROM (" + rows(largeRows()) + ")", target));
  }

  /**
   * A folder with so many rows as Parquet and as text, a hundredth more, and a workbook of up to a
   * million.
   */
  Path landings(long count) throws IOException, SQLException {
    return cached(
        "landings-" + count,
        (db, target) -> {
          String all = "SELECT * EXCLUDE (note) FROM (" + rows(count + count / 100) + ") WHERE id ";
          Files.createDirectory(target);
          db.copy(all + "< " + count, target.resolve("first.parquet"));
          db.copy(all + "< " + count, target.resolve("lines.csv"));
          db.copy(all + ">= " + count, target.resolve("more.parquet"));
          if (count <= SHEET_ROWS) {
            try (OutputStream out = Files.newOutputStream(target.resolve("sheet.xlsx"));
                Workbook workbook = new Workbook(out, "benchmark", null)) {
              Worksheet sheet = workbook.newWorksheet("rows");
              sheet.value(0, 0, "id");
              sheet.value(0, 1, "amount");
              sheet.value(0, 2, "code");
              for (int row = 1; row <= count; row++) {
                sheet.value(row, 0, row);
                sheet.value(row, 1, row % 100_000 / 100.0);
                sheet.value(row, 2, "c" + row % 10_000);
              }
            }
          }
        });
  }

  /** Rows with skewed keys and long text, in each form of {@link #VARIED}. */
  Path varied(long count) throws IOException, SQLException {
    return cached(
        "varied-" + count,
        (db, target) -> {
          Files.createDirectory(target);
          db.keep("rows", rows(count));
          db.copy("FROM rows", target.resolve("rows.parquet"));
          db.copy("SELECT * EXCLUDE (note) FROM rows", target.resolve("rows.jsonl"));
          db.copy("SELECT * EXCLUDE (note) FROM rows", target.resolve("rows.csv.gz"));
          String columns =
              IntStream.range(0, 500)
                  .mapToObj(column -> "customer + " + column + " AS c" + column)
                  .collect(Collectors.joining(", "));
          for (String format : List.of("csv", "parquet")) {
            db.copy(
                "SELECT " + columns + " FROM rows LIMIT " + count / 50,
                target.resolve("wide." + format));
            Files.createDirectory(target.resolve(format));
            for (long first = 0; first < count; first += 200) {
              db.copy(
                  "SELECT id, customer, amount FROM rows WHERE id >= "
                      + first
                      + " AND id < "
                      + (first + 200),
                  target.resolve(format).resolve(first + "." + format));
            }
          }
        });
  }

  /**
   * Half of the rows share one value of {@code skewed}, and one note in a hundred has 6,400
   * characters.
   */
  private static String rows(long count) {
    return """
        SELECT range AS id,
          (hash(range) % 10000)::BIGINT AS customer,
          (CASE WHEN range % 2 = 0 THEN 0 ELSE hash(range, 1) % 1000 END)::BIGINT AS skewed,
          (hash(range, 2) % 100000) / 100 AS amount,
          DATE '2020-01-01' + (hash(range, 3) % 1500)::INT AS day,
          'c' || md5(range::TEXT) AS code,
          repeat(md5((range % 50000)::TEXT), CASE WHEN range % 100 = 0 THEN 200 ELSE 2 END) AS note
        FROM range("""
        + count
        + ")";
  }

  private Path cached(String name, Generator generator) throws IOException, SQLException {
    Path target = Files.createDirectories(folder.resolve("benchmark")).resolve(name);
    if (!Files.exists(target)) {
      System.err.println("Generating " + target);
      Path draft = target.resolveSibling("draft-" + name);
      Location.of(draft).delete();
      try (DuckDb db = new DuckDb()) {
        generator.write(db, draft);
      }
      Files.move(draft, target);
    }
    return target;
  }
}
