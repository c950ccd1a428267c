package dev.millrace.examples.tpch.bench;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.sql.Sql;
import dev.millrace.sql.statement.SqlFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of a feature, which each interface can be asked for.
 *
 * @param lands a file that is first put into the folder {@code in}
 * @param restate a predicate for {@code --restate}
 * @param sink the file that the dataset {@code events} is delivered to
 */
record Errand(
    String name,
    String sql,
    SourceSpec input,
    @Nullable Path lands,
    @Nullable String restate,
    @Nullable Path sink) {
  static final String STORED =
      """
      CREATE STREAMING TABLE events AS SELECT * FROM STREAM input;
      CREATE MATERIALIZED VIEW totals AS SELECT customer, count(*) AS n, sum(id) AS ids FROM events GROUP BY customer;
      """;

  /** In the order in which they are done in one project. */
  static List<Errand> all(Path inputs, Path project, @Nullable String database) {
    SourceSpec folder = SourceSpec.of(project.resolve("in").toString()).with("settleSeconds", 0);
    List<Errand> errands =
        new ArrayList<>(
            List.of(
                new Errand(
                    "SQL: load and aggregate",
                    STORED,
                    folder,
                    inputs.resolve("first.parquet"),
                    null,
                    null),
                new Errand(
                    "1% more, maintained",
                    STORED, folder, inputs.resolve("more.parquet"), null, null),
                new Errand(
                    "restating a month", STORED, folder, null, "day < DATE '2020-02-01'", null),
                new Errand("a CSV sink", STORED, folder, null, null, project.resolve("out.csv")),
                reading(
                    "lines of text",
                    "text",
                    SourceSpec.of(inputs.resolve("lines.csv").toString()).with("format", "text"))));
    if (Files.exists(inputs.resolve("sheet.xlsx"))) {
      errands.add(
          reading("a workbook", "code", SourceSpec.of(inputs.resolve("sheet.xlsx").toString())));
    }
    if (database != null) {
      errands.add(
          reading(
              "PostgreSQL", "code", SourceSpec.of(database).with("table", InterfacesGroup.TABLE)));
    }
    return errands;
  }

  private static Errand reading(String what, String column, SourceSpec input) {
    return new Errand(
        "reading " + what,
        "CREATE TEMPORARY VIEW last AS SELECT max(`%s`) AS last FROM input".formatted(column),
        input,
        null,
        null,
        null);
  }

  /** The others are previewed on the local engine. */
  boolean stores() {
    return sql.equals(STORED);
  }

  RunOptions options() {
    RunOptions options =
        stores()
            ? RunOptions.ALL.maintaining(MaintainMode.ALWAYS)
            : RunOptions.ALL.onEngine("local");
    return restate == null
        ? options
        : options.selecting("events").restating(Sql.expression(restate));
  }

  PipelineDefinition pipeline() {
    PipelineDefinition.Builder pipeline = PipelineDefinition.builder("errand");
    SqlFile.read("errand.sql", sql).forEach(pipeline::add);
    return pipeline.build();
  }
}
