package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sinks from the command line, over real Delta tables. */
class SinksIT extends CommandTestBase {
  private static final String SETTINGS =
      """
      sources: {orders: orders.csv}
      sinks:
        finance: {dataset: spend, path: out/spend.csv}
        crm: {dataset: spend, url: "jdbc:sqlite:crm.db", table: spend, keys: [CITY]}
      """;

  @BeforeEach
  void writeProject() throws IOException {
    work.write("millrace.yaml", SETTINGS)
        .write("orders.csv", "city,amount\nOslo,10\nRome,25\nBern,1\nOslo,5\n")
        .write(
            "spend.sql",
            "SELECT city, sum(amount) AS total, map('most', max(amount)) AS more FROM orders GROUP BY city");
  }

  private List<String> sql(String text) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + work.folder.resolve("crm.db"));
        Statement statement = connection.createStatement()) {
      List<String> values = new ArrayList<>();
      for (ResultSet rows = statement.execute(text) ? statement.getResultSet() : null;
          rows != null && rows.next(); ) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  private List<String> table() throws SQLException {
    return sql("SELECT city || ' ' || total || ' ' || more FROM spend ORDER BY city");
  }

  private static JsonNode crm(Outcome run) {
    return run.json().get("transforms").findParents("name").stream()
        .filter(node -> node.get("name").asText().equals("crm"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void onlyChangesAreSentAndACurrentSinkIsSkipped() throws Exception {
    assertThat(work.millrace("plan --json").each("action")).containsEntry("crm", "after_upstream");
    assertThat(work.millrace("run --json").exits(0).each("status"))
        .containsOnlyKeys("spend", "finance", "crm")
        .containsEntry("crm", "succeeded");
    assertThat(work.millrace("run --json").exits(0).each("status").values())
        .containsOnly("current");

    work.write("orders.csv", "city,amount\nOslo,15\nRome,25\nPisa,2\n");
    work.millrace("run --exclude tag:sink").exits(0);
    assertThat(work.millrace("plan --json").each("action"))
        .containsEntry("crm", "incremental")
        .containsEntry("finance", "snapshot");
    JsonNode sent = crm(work.millrace("run --json").exits(0));
    assertThat(sent.get("incremental").asBoolean()).isTrue();
    assertThat(sent.at("/outputs/0/rows").asLong()).as("Oslo's map, Bern and Pisa").isEqualTo(3);
    List<String> expected =
        List.of("Oslo 15 {\"most\":15}", "Pisa 2 {\"most\":2}", "Rome 25 {\"most\":25}");
    assertThat(table()).isEqualTo(expected);
    assertThat(Files.readAllLines(work.folder.resolve("out/spend.csv")))
        .hasSize(4)
        .anyMatch(line -> line.startsWith("Pisa,2,"));

    sql("DELETE FROM spend WHERE city = 'Rome'");
    work.write("orders.csv", "city,amount\nOslo,15\nRome,26\nPisa,2\n");
    assertThat(crm(work.millrace("run --json").exits(0)).get("reason").asText())
        .contains("did not fit");
    assertThat(table()).hasSize(3).contains("Rome 26 {\"most\":26}");

    sql("DROP TABLE spend");
    assertThat(work.millrace("run --json --select crm").exits(0).each("status"))
        .containsExactly(Map.entry("crm", "succeeded"));
    assertThat(table()).hasSize(3);
    assertThat(work.millrace("graph").exits(0).out()).contains("crm (sink to the table spend)");
  }

  @Test
  void aRepeatedKeyFailsTheSinkAlone() throws Exception {
    work.write("spend.sql", "SELECT city, amount AS total, 0 AS more FROM orders")
        .write("orders.csv", "city,amount\nOslo,1\n");
    work.millrace("run").exits(0);
    work.write("orders.csv", "city,amount\nOslo,1\nOslo,1\n");
    Outcome run = work.millrace("run --json").exits(1);
    assertThat(run.each("status"))
        .containsEntry("crm", "failed")
        .containsEntry("finance", "succeeded");
    assertThat(run.err()).contains("UNIQUE constraint failed: spend.city");
    assertThat(table()).containsExactly("Oslo 1 0");
  }

  @Test
  void whatOthersMadeStaysUntilTheSinkIsToldToTakeItOver() throws Exception {
    sql("CREATE TABLE spend AS SELECT 'theirs' AS city");
    work.write("out/spend.csv", "theirs");
    assertThat(work.millrace("run").exits(1).err())
        .contains(
            "did not write what is in out/spend.csv", "did not write what is in the table spend");
    assertThat(work.millrace("plan --json").each("action")).containsEntry("crm", "stop");
    assertThat(sql("SELECT city FROM spend")).containsExactly("theirs");
    assertThat(work.folder.resolve("out/spend.csv")).hasContent("theirs");

    work.write("millrace.yaml", SETTINGS.replace("{dataset", "{takeOver: true, dataset"));
    assertThat(work.millrace("run --retry --json").exits(0).each("status"))
        .containsOnlyKeys("finance", "crm");
    work.write("millrace.yaml", SETTINGS).write("orders.csv", "city,amount\nTest,1\n");
    assertThat(work.millrace("run --warehouse other").exits(1).err())
        .contains("The sink 'crm' of another warehouse");
    assertThat(table()).hasSize(3);
  }

  @Test
  void previewsBranchesAndFailedBuildsDeliverNothing() throws Exception {
    work.millrace("preview --engine local").exits(0);
    work.millrace("run --branch trial").exits(0);
    assertThat(work.millrace("run --branch trial --select crm").exits(2).err())
        .contains("never runs in a preview or on a branch");
    work.write("spend.sql", "SELECT city, amount / (amount - amount) AS total FROM orders");
    assertThat(work.millrace("run --json").exits(1).each("status"))
        .containsEntry("crm", "upstream_failed");
    assertThat(work.folder.resolve("out")).doesNotExist();
    assertThat(work.folder.resolve("crm.db")).doesNotExist();
  }

  @Test
  void mistakesAreRefusedBeforeAnythingRuns() throws IOException {
    Map<String, String> mistakes =
        Map.of(
            "{dataset: spent, path: a.csv}", "no dataset 'spent' (closest: 'spend')",
            "{dataset: orders, path: a.csv}", "A sink copies a stored dataset",
            "{dataset: spend, path: a.xlsx}", "ends in .csv, .jsonl or .parquet",
            "{dataset: spend, path: orders.csv, takeOver: true}", "never writes into a source",
            "{dataset: spend, path: warehouse/a.csv}", "lies in the warehouse",
            "{dataset: spend, path: out/../out/spend.csv}", "the sink 'finance' writes to",
            "{dataset: spend, path: a.csv, keys: [city]}", "'keys' is for a database",
            "{dataset: spend, url: 'jdbc:sqlite:a.db', table: a, password: hunter2}",
                "as ${env:NAME}",
            "{dataset: spend, url: 'jdbc:sqlite:a.db', table: a, keys: [town]}",
                "The key 'town' is no column of spend",
            "out.csv", "write a sink as");
    for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
      work.write("millrace.yaml", SETTINGS + "  bad: " + mistake.getKey() + "\n");
      assertRejected("run", mistake.getValue());
    }
  }
}
