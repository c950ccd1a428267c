package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlTest {
  private Workspace work;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    work =
        new Workspace(temporary)
            .write("orders.csv", "id,city,amount\n1,Oslo,10\n2,Rome,25\n3,Oslo,5\n")
            .write("millrace.yaml", "sources:\n  orders: orders.csv\n");
  }

  @Test
  void theShopsTwinGivesTheSameTables() throws IOException {
    work.copyExample("shop").copyExample("shop-sql");
    assertThat(exported("shop-sql")).hasSize(9).isEqualTo(exported("shop"));
  }

  @Test
  void sqlAndJavaReadEachOthersUnstoredResults() throws IOException {
    work.pipeline(
            """
        @Transform public Frame large(@Input("orders") Frame orders) { return orders.filter(col("amount").ge(10)); }
        @Transform @Output("names") public Frame names(@Input(transform = "cities") Frame cities) { return cities.select(upper(col("city")).as("name")); }
        """)
        .write(
            "views.sql",
            "CREATE TEMPORARY VIEW cities AS SELECT city FROM LARGE WHERE city <> :skipped");
    assertThat(work.millrace("preview --engine local --param skipped=Rome").exits(0).out())
        .contains("names: 1 row", "OSLO");
    assertThat(work.millrace("graph --param skipped=Rome --column names.name").exits(0).out())
        .contains("orders.city");
  }

  @Test
  void theMistakesOfAllFilesComeAtOnce() throws IOException {
    work.write("src/main/sql/a.sql", "SELECT amout,\n  cty FROM orders")
        .write("src/main/sql/b.sql", "SELECT * FROM ordres")
        .write(
            "src/main/sql/more/c.sql",
            """
            CREATE MATERIALIZED VIEW c AS SELECT 1 +;
            CREATE MATERIALIZED VIEW d AS SELECT * FROM c;
            CREATE MATERIALIZED VIEW e TBLPROPERTIES (millrace.mod = 'merge') AS SELECT * FROM orders;
            CREATE MATERIALIZED VIEW f AS SELECT * FROM STREAM orders;
            INSERT INTO c VALUES (1);
            """);
    assertThat(work.millrace("plan").exits(2).err())
        .contains(
            "7 problems",
            "a.sql:1:8 a: no column 'amout' in 'orders' (closest: 'amount')",
            "a.sql:2:3 a: no column 'cty'",
            "b.sql:1:15 b: no table 'ordres' (closest: 'orders')",
            "c.sql:1:40 c: syntax error",
            "c.sql:3:43 e: this statement has no use for the property 'millrace.mod' (closest: 'millrace.mode')",
            "c.sql:4:52 f: a view reads whole tables",
            "c.sql:5:1");
  }

  @Test
  void commentsAndLayoutAreNoChangeAndVersionsAndBranchesCanBeRead() throws IOException {
    work.write("total.sql", "SELECT sum(amount) AS total FROM orders").millrace("run").exits(0);
    work.write(
        "total.sql", "-- All cities\nSELECT sum( amount )\n  AS total /* in euros */ FROM orders;");
    assertThat(work.millrace("plan --json").exits(0).each("action"))
        .containsEntry("total", "current");
    work.write("total.sql", "SELECT sum(amount) + 1 AS total FROM orders").millrace("run").exits(0);
    work.write("total.sql", "SELECT sum(amount) + 2 AS total FROM orders")
        .millrace("run --branch next")
        .exits(0);
    assertThat(
            work.millrace(
                    "sql --format csv",
                    "SELECT a.total, b.total AS was FROM total a, TOTAL VERSION AS OF 0 b")
                .exits(0)
                .out()
                .lines())
        .containsExactly("total,was", "41,40");
    assertThat(work.millrace("sql --branch next --json", "TABLE total").exits(0).out())
        .isEqualToIgnoringWhitespace("{\"total\":42}");
  }

  @Test
  void aQueryOfNoTableRunsAgainOnlyIfItReadsTheClockOrAParameterChanges() throws IOException {
    work.write(
            "millrace.yaml",
            "sources:\n  orders: {path: orders.csv, badRows: {quarantine: unreadable}}\n")
        .write(
            "views.sql",
            """
     CREATE MATERIALIZED VIEW days AS SELECT * FROM range(:days);
     CREATE MATERIALIZED VIEW today AS SELECT current_date() AS day;
     CREATE TEMPORARY VIEW rates AS SELECT :days AS rate;
     CREATE MATERIALIZED VIEW rated AS SELECT * FROM orders, rates;
     """)
        .millrace("run --param days=2")
        .exits(0);
    assertThat(work.millrace("plan --json --param days=2").exits(0).each("action"))
        .containsEntry("days", "current")
        .containsEntry("rated", "current")
        .containsEntry("today", "snapshot");
    assertThat(work.millrace("plan --json --param days=3").exits(0).each("action"))
        .containsEntry("days", "snapshot")
        .containsEntry("rated", "snapshot");
    assertThat(work.millrace("dataset list").exits(0).out())
        .contains("unreadable")
        .doesNotContain("no longer written");
  }

  @Test
  void theCommandReadsSourcesAndFilesAndStoresNothing() throws IOException {
    List<Path> before = work.write("cities.export", "city,country\nOslo,NO\n").files();
    assertThat(
            work.millrace(
                    "sql --format csv --param least=6",
                    "SELECT id, country FROM orders JOIN csv.`cities.export` USING (city) WHERE amount >= :least")
                .exits(0)
                .out()
                .lines())
        .containsExactly("id,country", "1,NO");
    assertThat(work.millrace("sql", "SELECT * FROM range(30), `orders.csv`").exits(0).err())
        .contains("These are the first 20 rows");
    assertThat(work.millrace("sql", "SELECT * FROM order").exits(2).err())
        .contains("query:1:15: no dataset or source 'order' (closest: 'orders')");
    assertThat(work.millrace("sql", "SELECT 1 / (id - 1) FROM orders").exits(1).err())
        .containsIgnoringCase("division by zero");
    assertThat(work.files()).isEqualTo(before);
  }

  @Test
  void theCommandReadsItsQueryFromStandardInput() throws Exception {
    Process process = work.start("sql --format csv");
    try (var in = process.getOutputStream()) {
      in.write(
          "SELECT max(city) AS city FROM orders;\n"
              .getBytes(java.nio.charset.StandardCharsets.UTF_8));
    }
    assertThat(work.outcome(process).exits(0).out().lines()).containsExactly("city", "Rome");
  }

  @Test
  void aJarBringsItsSqlFiles() throws IOException {
    try (FileSystem jar =
        FileSystems.newFileSystem(work.folder.resolve("job.jar"), Map.of("create", "true"))) {
      Files.writeString(
          Files.createDirectories(jar.getPath("META-INF/millrace/sql")).resolve("cities.sql"),
          "SELECT DISTINCT city FROM orders");
      Files.writeString(jar.getPath("schema.sql"), "CREATE INDEX by_city ON orders (city)");
    }
    assertThat(work.millrace("preview job.jar --engine local").exits(0).out())
        .contains("cities: 2 rows");
  }

  /** Each table's header and sorted rows, by file name. */
  private Map<String, List<String>> exported(String project) throws IOException {
    work.millrace("preview " + project + " --engine local --format csv --export out/" + project)
        .exits(0);
    Path folder = work.folder.resolve("out").resolve(project);
    Map<String, List<String>> tables = new TreeMap<>();
    for (Path file : work.files()) {
      if (file.startsWith(folder) && Files.isRegularFile(file)) {
        tables.put(
            folder.relativize(file).toString(),
            Files.readAllLines(file).stream().sorted().toList());
      }
    }
    return tables;
  }
}
