package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConfigurationTest extends CommandTestBase {
  private static final String ECHO =
      "@Transform public void echo(@Param(\"word\") String word) { System.out.println(\"<\" + word + \">\"); }";

  private String echo(String flags) {
    return work.millrace("run --engine local " + flags)
        .exits(0)
        .out()
        .lines()
        .findFirst()
        .orElseThrow();
  }

  @Test
  void valuesAreKeptAsTyped() throws IOException {
    work.pipeline(ECHO);
    for (String word : List.of("NO", "007", "1.10", "2024-01-31", "null", "12:30")) {
      work.write("millrace.yaml", "params:\n  word: " + word);

      assertThat(echo("")).isEqualTo("<" + word + ">");
    }
    assertThat(echo("--param word=a=b")).isEqualTo("<a=b>");
  }

  @Test
  void aFileFromNotepadReadsAsACleanOne() throws IOException {
    String text =
        "\uFEFF---\r\n# Größen\r\nsources:\r\nparams:\r\n    word: groß   # why not\r\n\r\n";
    work.pipeline(ECHO).write("millrace.yaml", text);
    assertThat(echo("")).isEqualTo("<groß>");

    Files.writeString(work.folder.resolve("millrace.yaml"), text, UTF_16LE);
    assertThat(echo("")).isEqualTo("<groß>");

    Files.writeString(work.folder.resolve("millrace.yaml"), text.substring(1), ISO_8859_1);
    assertRejected("plan", "it is not UTF-8 text");
  }

  @Test
  void everyMistakeIsReportedWithItsLine() throws IOException {
    work.pipeline(COPY)
        .write(
            "millrace.yaml",
            """
            warehose: out
            sources:
              orders: {path: orders.csv, seperator: ";"}
              more: {format: csv}
            params: [1, 2]
            engine: spark
            engine: local
            """);

    assertRejected(
        "run",
        "millrace.yaml:1 warehose: unknown key (closest: 'warehouse')",
        "millrace.yaml:3 sources.orders: ",
        "(closest: 'separator')",
        "millrace.yaml:4 sources.more: needs a 'path'",
        "millrace.yaml:5 params: expected lines of 'name: value'",
        "millrace.yaml:7 engine: is given twice");
  }

  @Test
  void brokenSyntaxGetsAHintAndIsNotQuoted() throws IOException {
    work.pipeline(COPY).write("millrace.yaml", "sources:\n\torders: orders.csv\n");
    assertRejected("run", "millrace.yaml:2 ", "Indent with spaces");

    work.write("millrace.yaml", "sources:\n  db: {password: hunter2, user: ${env:USER}}\n");
    assertRejected("run", "millrace.yaml:2 ", "put quotes around");
    assertThat(work.millrace("run").err()).doesNotContain("hunter2");

    assertRejected("run --config other.yaml", "There is no configuration file");
  }

  @Test
  void aMisspeltEngineAndAWarehouseThatIsAFileArePointedOut() throws IOException {
    work.pipeline(COPY).write("millrace.yaml", "engines: {sprak: {spark.master: yarn}}");

    assertThat(work.millrace("engines").exits(0).err())
        .contains("'engines.sprak' are unused", "(closest: 'spark')");
    assertRejected("run --warehouse orders.csv", "orders.csv is a file");
  }

  @Test
  void aDatabaseIsNamedByItsUrlAndAFileCanStandInForIt() throws IOException {
    work.pipeline(COPY)
        .write(
            "millrace.yaml",
            "sources:\n  orders: {url: 'jdbc:nosuch:crm', table: orders, user: etl}");

    assertThat(work.millrace("preview -e local").exits(1).err())
        .contains("no JDBC driver takes this jdbc:nosuch URL");
    assertThat(work.millrace("preview -e local --source orders=orders.csv").exits(0).out())
        .contains("Rome");
    assertThat(show("orders --source orders=orders.csv")).contains("2,Rome,25");

    work.write("millrace.yaml", "sources:\n  orders: {url: 'jdbc:nosuch:crm', path: orders.csv}");
    assertRejected("plan", "sources.orders: ", "not both");
  }

  @Test
  void sourcesCanShareOptionsThroughAnAnchor() throws IOException {
    work.write("a.csv", "id\n1\n").write("b.csv", "id\n2\n");
    work.write(
        "millrace.yml",
        "sources:\n  a: &text {path: a.csv, schema: {id: string}}\n  b: {<<: *text, path: b.csv}\n");

    assertThat(work.millrace("dataset show b --json").exits(0).out()).isEqualTo("{\"id\":\"2\"}\n");
  }

  @Test
  void pathsStartAtTheFileAndFlagsAtTheWorkingFolder() throws IOException {
    work.pipeline(COPY).write("mine.csv", "id;city\n7;Riga\n");
    work.write(
        "project/millrace.yaml",
        "pipelines: ../Demo.java\nsources:\n  orders: {path: own.csv, schema: {id: string}}\n");
    work.write("project/own.csv", "id,city\n8,Bern\n");

    assertThat(work.millrace("preview project -e local").exits(0).out()).contains("Bern");
    work.millrace("preview project -e local --source orders=mine.csv --export out --format jsonl")
        .exits(0);
    assertThat(work.folder.resolve("out/copy.jsonl"))
        .hasContent("{\"id\":\"7\",\"city\":\"Riga\"}");
    assertThat(work.millrace("dataset list project --warehouse here").exits(0).err())
        .contains(work.folder.resolve("here").toString());
  }
}
