package dev.millrace.runtime.history;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files of one run under {@code _millrace/executions}, and their format. */
record ExecutionFiles(Location root, String id) {
  private static final String SUFFIX = ".json";

  static Location folder(Location root) {
    return root.resolve("_millrace/executions");
  }

  /** Newest first. */
  static List<String> ids(Location root) throws IOException {
    return folder(root).list().stream()
        .flatMap(entry -> idOf(entry.location().name()).stream())
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** The run's id, if the file is one that describes a run. */
  private static Optional<String> idOf(String fileName) {
    return fileName.endsWith(SUFFIX) && fileName.indexOf('.') == fileName.length() - SUFFIX.length()
        ? Optional.of(fileName.substring(0, fileName.indexOf('.')))
        : Optional.empty();
  }

  Location execution() {
    return folder(root).resolve(id + SUFFIX);
  }

  Location log() {
    return folder(root).resolve(id + ".log" + SUFFIX);
  }

  Location lock() {
    return folder(root).resolve(id + ".lock");
  }

  /** The run's own file goes last, so that a deletion that is cut short is taken up again. */
  void delete() throws IOException {
    for (Location file : List.of(lock(), log(), execution())) {
      file.delete();
    }
  }

  void write(Execution execution) throws IOException {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("status", execution.state().toString());
    json.put("started", execution.started().toEpochMilli());
    json.put("millis", execution.duration().toMillis());
    json.put("transforms", execution.transforms().stream().map(ExecutionFiles::fields).toList());
    StoredJson.write(execution(), json);
  }

  Execution read() throws IOException {
    StoredJson json = StoredJson.read(execution());
    List<TransformRun> transforms = new ArrayList<>();
    for (StoredJson transform : json.objects("transforms")) {
      transforms.add(transform(transform));
    }
    return new Execution(
        id,
        constant(State.class, json.text("status")),
        Instant.ofEpochMilli(json.number("started")),
        Duration.ofMillis(json.number("millis")),
        transforms);
  }

  void writeLog(List<LogLine> lines) throws IOException {
    StoredJson.write(
        log(),
        Map.of(
            "lines",
            lines.stream()
                .map(
                    line ->
                        new TreeMap<>(
                            Map.of(
                                "time",
                                line.time().toEpochMilli(),
                                "transform",
                                line.transform(),
                                "text",
                                line.text())))
                .toList()));
  }

  List<LogLine> readLog() throws IOException {
    List<LogLine> lines = new ArrayList<>();
    if (log().stat().isPresent()) {
      for (StoredJson line : StoredJson.read(log()).objects("lines")) {
        lines.add(
            new LogLine(
                Instant.ofEpochMilli(line.number("time")),
                line.text("transform"),
                line.text("text")));
      }
    }
    return lines;
  }

  private static Map<String, @Nullable Object> fields(TransformRun transform) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("pipeline", transform.pipeline());
    json.put("name", transform.name());
    json.put("engine", transform.engine());
    json.put("status", transform.state().toString());
    json.put("incremental", transform.incremental());
    json.put("reason", transform.reason());
    json.put("started", transform.started().toEpochMilli());
    json.put("millis", transform.duration().toMillis());
    json.put("tries", transform.tries());
    json.put(
        "outputs",
        transform.outputs().stream()
            .map(
                output ->
                    new TreeMap<>(
                        Map.of(
                            "dataset",
                            output.dataset().alias(),
                            "version",
                            output.version(),
                            "rows",
                            output.rows())))
            .toList());
    json.put(
        "checks",
        transform.checks().stream()
            .map(
                check ->
                    new TreeMap<>(
                        Map.of(
                            "name",
                            check.name(),
                            "target",
                            check.target(),
                            "action",
                            check.action().name().toLowerCase(Locale.ROOT),
                            "violations",
                            check.violations(),
                            "message",
                            check.message())))
            .toList());
    json.put("warnings", transform.warnings());
    json.put("error", transform.error());
    json.put("trace", transform.trace());
    return json;
  }

  private static TransformRun transform(StoredJson json) throws IOException {
    List<OutputResult> outputs = new ArrayList<>();
    for (StoredJson output : json.objects("outputs")) {
      outputs.add(
          new OutputResult(
              new DatasetName(output.text("dataset")),
              output.number("version"),
              output.number("rows"),
              null));
    }
    List<CheckResult> checks = new ArrayList<>();
    for (StoredJson check : json.objects("checks")) {
      checks.add(
          new CheckResult(
              check.text("name"),
              check.text("target"),
              constant(Check.Action.class, check.text("action")),
              check.number("violations"),
              check.text("message")));
    }
    return new TransformRun(
        json.text("pipeline"),
        json.text("name"),
        json.text("engine"),
        constant(State.class, json.text("status")),
        json.flag("incremental"),
        json.text("reason"),
        Instant.ofEpochMilli(json.number("started")),
        Duration.ofMillis(json.number("millis")),
        (int) json.number("tries"),
        outputs,
        checks,
        json.texts("warnings"),
        json.textOrNull("error"),
        json.textOrNull("trace"));
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String text) throws IOException {
    try {
      return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new IOException("'" + text + "' is unknown", e);
    }
  }
}
