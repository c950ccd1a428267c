package dev.millrace.engine.spark.delta;

import static dev.millrace.engine.spark.Rows.plan;
import static dev.millrace.engine.spark.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** {@code millrace.python} names a Python that has deltalake and PyArrow. */
@EnabledIfSystemProperty(named = "millrace.python", matches = ".+")
class DeltaRsIT extends TableFixture {
  private static final String FILTERS =
      """
      import datetime, os, sys
      from deltalake import DeltaTable
      table = DeltaTable(sys.argv[1])
      for name, test, value in [("text", "=", "a"), ("text", ">", "y"), ("x", ">", 5.0), ("x", "<", 5.0),
                                ("day", "=", datetime.date(1970, 1, 1)), ("id", ">", 6)]:
          ids = table.to_pyarrow_table(columns=["id"], filters=[(name, test, value)])["id"].to_pylist()
          print(name, test, sorted(ids), flush=True)
      os._exit(0)
      """;

  @Test
  void filtersFindRowsBesideValuesThatAreHardToBound(@TempDir Path warehouse) throws IOException {
    String columns = "id: int, text: string, x: double, day: date";
    LocalDate day = LocalDate.EPOCH;
    table = new TestTable(engine, warehouse.resolve("t"));
    table
        .overwrite(plan(columns, row(1, "a", 1.0, day), row(2, "z".repeat(5000), 1.0, null)))
        .append(
            plan(
                columns,
                row(3, "b", Double.POSITIVE_INFINITY, null),
                row(4, "b", Double.NEGATIVE_INFINITY, null)))
        .append(plan(columns, row(5, "b", Double.NaN, null), row(6, "a", 7.0, null)))
        .append(
            plan(columns, row(7, "b", null, LocalDate.of(10000, 1, 1)), row(8, "b", null, day)));

    Process python =
        new ProcessBuilder(
                System.getProperty("millrace.python"), "-c", FILTERS, table.folder.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(python.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly(
            "text = [1, 6]",
            "text > [2]",
            "x > [3, 6]",
            "x < [1, 2, 4]",
            "day = [1, 8]",
            "id > [7, 8]");
  }
}
