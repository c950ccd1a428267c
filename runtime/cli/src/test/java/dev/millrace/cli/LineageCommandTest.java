package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class LineageCommandTest extends CommandTestBase {
  @Test
  void graphPrintsEachNotationAndNeedsNoEngineThatStores() throws IOException {
    work.pipeline(COPY);

    assertThat(work.millrace("graph --engine local").exits(0).out().lines())
        .containsExactly("copy (local)", "  reads  orders (source)", "  writes copy");
    assertThat(work.millrace("graph --format mermaid").exits(0).out()).startsWith("flowchart LR");
    assertThat(work.millrace("graph --format dot --column copy.city").exits(0).out())
        .startsWith("digraph")
        .contains("orders.city");
    assertThat(
            work.millrace("graph --json")
                .exits(0)
                .json()
                .at("/nodes/2/columnLineage")
                .findValuesAsText("fromColumn"))
        .containsExactly("id", "city", "amount");
    assertThat(
            work.millrace("graph --json --column orders.id")
                .exits(0)
                .json()
                .at("/downstream/0/to")
                .asText())
        .isEqualTo("copy.id");
    assertRejected(
        "graph --column copy.cty", "There is no column 'copy.cty' (closest: 'copy.city')");
  }

  @Test
  void runsGoToOpenLineageAndPreviewsDoNot() throws IOException {
    work.pipeline("@Transform public Frame look(@Input(\"orders\") Frame in) { return in; }");
    work.write(
        "millrace.yaml",
        "engine: local\nsources: {orders: orders.csv}\nopenlineage: {file: events.jsonl}\n");

    work.millrace("preview").exits(0);
    assertThat(work.folder.resolve("events.jsonl")).doesNotExist();
    work.millrace("run").exits(0);
    assertThat(Files.readAllLines(work.folder.resolve("events.jsonl")))
        .hasSize(2)
        .allMatch(line -> line.contains("demo.look"));

    work.write(
        "millrace.yaml",
        "engine: local\nsources: {orders: orders.csv}\nopenlineage: {file: orders.csv/events.jsonl}\n");
    assertThat(work.millrace("run").exits(0).err())
        .contains("OpenLineage did not get 2 of the run's events");
  }

  @Test
  void theOpenLineageSettingsAreChecked() throws IOException {
    work.pipeline(COPY).write("millrace.yaml", "openlineage: {url: 'localhost:5000'}\n");
    assertRejected(
        "plan", "millrace.yaml:1 openlineage: the 'url' must be like http://localhost:5000");

    work.write("millrace.yaml", "openlineage: {file: x, apiKey: abc}\n");
    assertRejected("plan", "write 'apiKey' as ${env:NAME}");
  }
}
