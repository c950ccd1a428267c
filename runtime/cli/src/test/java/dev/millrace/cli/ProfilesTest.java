package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.project.Configuration;
import dev.millrace.cli.project.Invocation;
import dev.millrace.runtime.source.SourceSpec;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProfilesTest extends CommandTestBase {
  @BeforeEach
  void writePipeline() throws IOException {
    work.pipeline(
        "@Transform public void echo(@Param(\"word\") String word) { System.out.println(\"<\" + word + \">\"); }");
  }

  @Test
  void aRunNamesItsProfileAndWarehouse() throws IOException {
    work.write(
        "millrace.yaml",
        """
        engine: local
        warehouse: warehouse/${var:STAGE:-dev}
        params: {word: plain}
        profiles:
          prod: {warehouse: lake, params: {word: "${var:STAGE}"}}
          empty:
        """);

    assertThat(work.millrace("run").exits(0).err())
        .contains("Writing to " + work.folder.resolve("warehouse/dev") + "\n");
    work.environment.putAll(Map.of("STAGE", "a $1: b", "MILLRACE_PROFILE", "prod"));
    Outcome prod = work.millrace("run").exits(0);
    assertThat(prod.err())
        .contains("Writing to " + work.folder.resolve("lake") + ", with the profile prod");
    assertThat(prod.out()).contains("<a $1: b>");
    assertThat(work.millrace("run --profile empty").exits(0).out()).contains("<plain>");
    assertThat(work.millrace("plan").exits(0).err()).doesNotContain("Writing");
  }

  @Test
  void aProfileIsMergedKeyByKey() throws IOException {
    work.write(
        "millrace.yaml",
        """
        warehouse: ${var:UNSET}
        classpath: [a, b]
        engines: {spark: {spark.a: "1", spark.b: "2"}}
        openlineage: {file: events.jsonl}
        sources:
          moved: {path: "${var:UNSET}", separator: ";"}
          typed: typed.csv
          database: {path: copy.csv, separator: ";"}
        profiles:
          prod:
            warehouse: ${var:UNSET:-${env:LAKE}/w}
            classpath: [c]
            engines: {spark: {spark.b: "3"}}
            openlineage:
            sources:
              moved: real.csv
              typed: {separator: "|"}
              database: {url: "jdbc:h2:mem:", table: t}
        """);

    Configuration prod = Configuration.at(work.folder, new Invocation("prod", Map.of()));

    assertThat(prod.warehouse()).isEqualTo("${env:LAKE}/w");
    assertThat(prod.classpath()).containsExactly("c");
    assertThat(prod.engines()).isEqualTo(Map.of("spark", Map.of("spark.a", "1", "spark.b", "3")));
    assertThat(prod.openLineage()).isNull();
    assertThat(prod.sources())
        .isEqualTo(
            Map.of(
                "moved", SourceSpec.of("real.csv").with("separator", ";"),
                "typed", SourceSpec.of("typed.csv").with("separator", "|"),
                "database", SourceSpec.of("jdbc:h2:mem:").with("table", "t")));
  }

  @Test
  void mistakesAreRefusedByName() throws IOException {
    work.write("millrace.yaml", "profiles:\n  prod: {}");
    assertRejected("run --profile prd", "There is no profile 'prd'", "(closest: 'prod')");

    work.environment.put("EMPTY", "");
    work.write(
        "millrace.yaml",
        "warehouse: w/${var:EMPTY}\nengine: ${var:A:local}\nprofiles:\n  prod: {warehose: w}");
    assertRejected(
        "run",
        "millrace.yaml:1 warehouse: the environment variable EMPTY is not set",
        "millrace.yaml:2 engine: write a variable as",
        "millrace.yaml:4 profiles.prod.warehose: unknown key");
  }
}
