package dev.millrace.runtime.sink;

import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A sink as it is configured. Texts may hold {@code ${env:NAME}}, which is filled in only when the
 * sink is opened.
 *
 * @param dataset the alias of the dataset that it copies
 * @param options by the names that {@code millrace.yaml} uses
 */
public record SinkSpec(String dataset, Map<String, Object> options) {
  private static final List<String> FOR_FILES = List.of("path", "format");
  private static final List<String> FOR_TABLES =
      List.of("url", "table", "keys", "user", "password");
  private static final List<String> NAMES =
      Stream.of(List.of("dataset", "takeOver"), FOR_FILES, FOR_TABLES)
          .flatMap(List::stream)
          .toList();
  private static final Map<String, Format> FORMATS =
      Map.of(
          "csv",
          Format.CSV,
          "jsonl",
          Format.JSONL,
          "ndjson",
          Format.JSONL,
          "parquet",
          Format.PARQUET);

  public SinkSpec {
    options = Collections.unmodifiableMap(new TreeMap<>(options));
  }

  public static SinkSpec file(String dataset, String path) {
    return new SinkSpec(dataset, Map.of("path", path));
  }

  public static SinkSpec table(String dataset, String url, String table) {
    return new SinkSpec(dataset, Map.of("url", url, "table", table));
  }

  public SinkSpec with(String option, Object value) {
    Map<String, Object> changed = new HashMap<>(options);
    changed.put(option, value);
    return new SinkSpec(dataset, changed);
  }

  public boolean isFile() {
    return options.containsKey("path");
  }

  /** The file's path, or the database's URL. */
  public String address() {
    return text(isFile() ? "path" : "url");
  }

  /** The file or the table, for people. */
  public String place() {
    return isFile() ? address() : "the table " + text("table");
  }

  public List<String> keys() {
    Object keys = options.getOrDefault("keys", List.of());
    return keys instanceof List<?> list
        ? list.stream().map(String::valueOf).toList()
        : List.of(keys.toString());
  }

  /** Whether it may replace a file or a table that it did not make. */
  public boolean takesOver() {
    return text("takeOver").equals("true");
  }

  /** The source that would read what this sink writes. */
  public SourceSpec asSource() {
    Map<String, Object> login = new HashMap<>(options);
    login.keySet().retainAll(List.of("table", "user", "password"));
    return new SourceSpec(address(), login);
  }

  Optional<Format> format() {
    String name =
        options.containsKey("format")
            ? text("format")
            : address().substring(address().lastIndexOf('.') + 1);
    return Optional.ofNullable(FORMATS.get(name.toLowerCase(Locale.ROOT)));
  }

  String text(String option) {
    return String.valueOf(options.getOrDefault(option, ""));
  }

  /** What is wrong with the options, found without reaching anything. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    options.forEach(
        (name, value) -> {
          if (!NAMES.contains(name)) {
            problems.add("unknown option '" + name + "'" + Names.hint(name, NAMES));
          } else if (value instanceof Map || (value instanceof List && !name.equals("keys"))) {
            problems.add(
                "the option '"
                    + name
                    + "' takes "
                    + (name.equals("keys") ? "a list of columns" : "one value"));
          }
        });
    if (dataset.isBlank()) {
      problems.add("it needs the 'dataset' that it copies");
    }
    if (!text("takeOver").matches("|true|false")) {
      problems.add("the option 'takeOver' takes true or false");
    }
    if (isFile() == options.containsKey("url") || address().isBlank()) {
      problems.add("it needs a file's 'path' or a database's 'url', but not both");
      return problems;
    }
    (isFile() ? FOR_TABLES : FOR_FILES)
        .stream()
            .filter(options::containsKey)
            .forEach(
                name ->
                    problems.add(
                        "the option '"
                            + name
                            + "' is for "
                            + (isFile()
                                ? "a database, and a file is always replaced whole"
                                : "a file")));
    problems.addAll(isFile() ? fileProblems() : tableProblems());
    return problems;
  }

  private List<String> fileProblems() {
    if (address().startsWith("jdbc:")) {
      return List.of("a database goes under 'url', not under 'path'");
    }
    return format().isPresent()
        ? List.of()
        : List.of(
            "it needs a path that ends in .csv, .jsonl or .parquet, or one of these three as its 'format'");
  }

  private List<String> tableProblems() {
    if (!text("table").matches("[^.]+(\\.[^.]+)?")) {
      return List.of("it needs a 'table', as NAME or SCHEMA.NAME");
    }
    if (keys().stream().map(key -> key.toLowerCase(Locale.ROOT)).distinct().count()
        < keys().size()) {
      return List.of("the option 'keys' names a column twice");
    }
    return Secrets.isReferredToBy(address()) || Dialect.of(address()).isPresent()
        ? asSource().problems()
        : List.of(Dialect.SUPPORTED);
  }
}
