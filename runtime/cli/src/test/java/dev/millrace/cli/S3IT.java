package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sources, a sink, warehouse, history and lock on S3, through hadoop-aws on the project's class
 * path.
 */
@EnabledIfSystemProperty(
    named = "millrace.seaweedfs",
    matches = ".+",
    disabledReason = "needs -Dmillrace.seaweedfs=PATH_OF_WEED")
@EnabledIfSystemProperty(
    named = "millrace.maven",
    matches = ".+",
    disabledReason = "needs -Dmillrace.maven=PATH_OF_MVN")
class S3IT {
  private static final String SETTINGS =
      """
      classpath: [../s3]
      warehouse: s3a://lake/warehouse
      sources:
        orders: s3a://lake/landing/orders
      sinks:
        report: {dataset: cities, path: "s3a://lake/out/cities.csv"}
      engines:
        spark:
          spark.hadoop.fs.s3a.endpoint: ${env:S3_ENDPOINT}
          spark.hadoop.fs.s3a.endpoint.region: us-east-1
          spark.hadoop.fs.s3a.cross.region.access.enabled: false
          spark.hadoop.fs.s3a.path.style.access: true
          spark.hadoop.fs.s3a.aws.credentials.provider: org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider
          spark.hadoop.fs.s3a.access.key: ${env:S3_ACCESS_KEY}
          spark.hadoop.fs.s3a.secret.key: ${env:S3_SECRET_KEY}
      """;

  @TempDir Path temporary;
  private Seaweed s3;

  @Test
  void secondRunIsIncrementalEvenWhenTwoStartAtOnce() throws Exception {
    try (Programs programs = new Programs(temporary.resolve("logs"))) {
      s3 = new Seaweed(programs, temporary.resolve("store"));
      Path jars =
          programs.fetch(
              temporary.resolve("s3"),
              Programs.dependency("org.apache.hadoop", "hadoop-aws", VersionInfo.getVersion()));
      Workspace laptop = project("laptop", jars);
      Workspace server = project("server", jars);

      s3.put("lake/landing/orders/1.csv", "id,city\n1,Oslo\n2,São Paulo/SP\n");
      Outcome first = laptop.outcome(start(laptop, "run Demo.java --json --verbose")).exits(0);
      assertThat(first.each("incremental")).containsEntry("clean", "false");

      s3.put("lake/landing/orders/2.csv", "id,city\n3,Oslo\n");
      Process one = start(laptop, "run Demo.java --json");
      Process other = start(server, "run Demo.java --json");
      List<Outcome> second = List.of(laptop.outcome(one).exits(0), server.outcome(other).exits(0));
      assertThat(second)
          .extracting(run -> run.each("status").get("clean"))
          .containsExactlyInAnyOrder("succeeded", "current");
      assertThat(second)
          .anySatisfy(
              run -> {
                assertThat(run.each("incremental")).containsEntry("clean", "true");
                assertThat(run.json().at("/transforms/0/outputs/0/rows").asInt()).isOne();
              });

      Outcome shown = laptop.outcome(start(laptop, "dataset show clean --format csv")).exits(0);
      assertThat(shown.out().lines())
          .containsExactlyInAnyOrder("id,city", "1,Oslo", "2,São Paulo/SP", "3,Oslo");

      assertThat(second)
          .extracting(run -> run.each("status").get("report"))
          .containsExactlyInAnyOrder("succeeded", "current");
      assertThat(s3.objects("lake/out").values()).singleElement().asString().contains("Oslo,2");

      Map<String, String> stored = s3.objects("lake/warehouse");
      assertThat(stored.keySet())
          .contains("lake/warehouse/clean/_delta_log/00000000000000000001.json")
          .anyMatch(key -> key.contains("/_millrace/lease/"))
          .anyMatch(key -> key.contains(first.json().get("execution").asText()));
      assertThat(stored)
          .allSatisfy(
              (key, content) ->
                  assertThat(content)
                      .as(key)
                      .doesNotContain(Seaweed.SECRET_KEY, Seaweed.ACCESS_KEY));
      assertThat(first.out() + first.err()).doesNotContain(Seaweed.SECRET_KEY);
      assertThat(laptop.folder.toFile().list())
          .containsExactlyInAnyOrder("Demo.java", "millrace.yaml", "orders.csv");
    }
  }

  private Workspace project(String machine, Path jars) throws IOException {
    Workspace project =
        new Workspace(temporary.resolve(machine))
            .pipeline(
                """
        @Transform @Incremental @Output(value = "clean", partitionBy = "city")
        public Frame clean(@Input("orders") Frame orders) { return orders; }

        @Transform @Output("cities")
        public Frame cities(@Input("clean") Frame orders) { return orders.groupBy("city").agg(count()); }
        """);
    Files.createSymbolicLink(project.folder.resolveSibling("s3"), jars);
    project.environment.putAll(
        Map.of(
            "S3_ENDPOINT",
            s3.endpoint,
            "S3_ACCESS_KEY",
            Seaweed.ACCESS_KEY,
            "S3_SECRET_KEY",
            Seaweed.SECRET_KEY,
            "AWS_EC2_METADATA_DISABLED",
            "true"));
    return project.write("millrace.yaml", SETTINGS);
  }

  private static Process start(Workspace project, String line) throws IOException {
    return project.start(line, Programs.jvmFlags().toArray(String[]::new));
  }
}
