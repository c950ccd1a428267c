package dev.millrace.examples.tpch.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.testkit.PipelineKit;
import dev.millrace.testkit.Rows;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each {@link Errand} once through the command, the Java API and the test kit, at three sizes. */
public final class InterfacesGroup {
  static final String TABLE = "millrace_benchmark_source";
  private static final int HEAP = 8;
  private static final String NO_DATABASE = "none";

  private InterfacesGroup() {}

  private interface Way {
    /** False for an errand that this interface has no means for. */
    boolean perform(Errand errand) throws Exception;
  }

  static void run(Harness harness) throws Exception {
    harness.prepareCommand();
    long large = harness.inputs().largeRows();
    String database = harness.postgres();
    for (long rows : new long[] {Inputs.SMALL_ROWS, large, 10 * large}) {
      Path inputs = harness.inputs().landings(rows);
      String size = String.format(Locale.ROOT, ", %,d rows", rows);
      execute(
          database,
          "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s AS SELECT id, id %% 10000 AS customer, md5(id::text) AS code FROM generate_series(1, %2$s) id"
              .formatted(TABLE, rows));
      Path project = harness.newFolder();
      time(
              Errand.all(inputs, project, database),
              project,
              errand -> byCommand(errand, project, harness))
          .forEach((name, time) -> harness.report().alone(name + ", command" + size, time));
      Measurements inJava =
          harness
              .java(
                  InterfacesGroup.class,
                  HEAP,
                  harness.inputs().landings(Inputs.SMALL_ROWS),
                  inputs,
                  harness.newFolder(),
                  Objects.toString(database, NO_DATABASE))
              .measurements();
      inJava.names().forEach(name -> harness.report().alone(name + size, inJava.get(name)));
    }
    execute(database, "DROP TABLE " + TABLE);
  }

  /** Arguments: the inputs that warm the JVM, those to time, an empty folder and the database. */
  public static void main(String[] arguments) throws Exception {
    for (boolean isTimed : List.of(false, true)) {
      Path inputs = Path.of(arguments[isTimed ? 1 : 0]);
      String database = isTimed && !arguments[3].equals(NO_DATABASE) ? arguments[3] : null;
      for (String way : List.of("Java API", "test kit")) {
        Path project = Files.createTempDirectory(Path.of(arguments[2]), "project");
        List<Errand> errands = Errand.all(inputs, project, database);
        PipelineKit kit = PipelineKit.of(errands.get(0).pipeline());
        Map<String, Measurement> times =
            time(
                errands,
                project,
                errand -> way.equals("test kit") ? byKit(errand, kit) : byApi(errand, project));
        if (isTimed) {
          times.forEach((name, time) -> Stopwatch.print(name + ", " + way, time));
        }
      }
    }
    System.exit(0);
  }

  private static Map<String, Measurement> time(List<Errand> errands, Path project, Way way)
      throws Exception {
    Map<String, Measurement> times = new LinkedHashMap<>();
    for (Errand errand : errands) {
      Path lands = errand.lands();
      if (lands != null) {
        Files.copy(
            lands, Files.createDirectories(project.resolve("in")).resolve(lands.getFileName()));
      }
      long started = System.nanoTime();
      if (way.perform(errand)) {
        times.put(errand.name(), new Measurement(Stopwatch.secondsSince(started), Digest.NONE));
      }
    }
    return times;
  }

  private static boolean byCommand(Errand errand, Path project, Harness harness) throws Exception {
    Map<String, Object> source = new HashMap<>(errand.input().options());
    source.put(source.containsKey("table") ? "url" : "path", errand.input().path());
    Path sink = errand.sink();
    Files.writeString(project.resolve("errand.sql"), errand.sql());
    new ObjectMapper()
        .writeValue(
            project.resolve("millrace.yaml").toFile(),
            Map.of(
                "pipelines", List.of("errand.sql"),
                "classpath",
                    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .filter(jar -> jar.contains("postgresql-"))
                        .toList(),
                "sources", Map.of("input", source),
                "sinks",
                    sink == null
                        ? Map.of()
                        : Map.of("out", Map.of("dataset", "events", "path", sink.toString()))));
    List<Object> words =
        new ArrayList<>(
            errand.stores()
                ? List.of("run", project, "--maintain", "always")
                : List.of("preview", project, "--engine", "local"));
    if (errand.restate() != null) {
      words.addAll(List.of("--select", "events", "--restate", errand.restate()));
    }
    harness.millrace(words.toArray());
    return true;
  }

  private static boolean byApi(Errand errand, Path project) {
    Millrace.Builder builder =
        Millrace.builder()
            .baseFolder(project)
            .pipeline(errand.pipeline())
            .source("input", errand.input());
    if (errand.sink() != null) {
      builder.sink("out", SinkSpec.file("events", errand.sink().toString()));
    }
    try (Millrace millrace = builder.build()) {
      Runs.requireSuccess(
          errand.stores() ? millrace.run(errand.options()) : millrace.preview(errand.options()));
    }
    return true;
  }

  private static boolean byKit(Errand errand, PipelineKit stored) {
    if (errand.sink() != null) {
      return false;
    }
    PipelineKit kit =
        errand.stores()
            ? stored.onEngine("local")
            : PipelineKit.of(errand.pipeline()).given("input", Rows.source(errand.input()));
    if (errand.lands() != null) {
      kit.append("input", Rows.file(errand.lands().toString()));
    }
    kit.run(errand.options());
    return true;
  }

  private static void execute(@Nullable String database, String sql) throws SQLException {
    if (database != null) {
      try (Connection connection = DriverManager.getConnection(database);
          Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
  }
}
