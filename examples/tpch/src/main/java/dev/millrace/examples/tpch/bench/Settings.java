package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.Tpch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The benchmark's command line.
 *
 * @param data where generated inputs are kept from one benchmark to the next
 * @param python a Python that has pandas, PyArrow and Polars
 * @param postgres the JDBC URL of a scratch database
 */
record Settings(
    List<String> groups,
    int runs,
    double scale,
    Path data,
    String python,
    List<String> queries,
    @Nullable String postgres) {
  /** The repository, which the script names. */
  static final Path ROOT =
      Path.of(System.getProperty("millrace.root", ".")).toAbsolutePath().normalize();

  static Settings parse(List<String> arguments, List<String> allGroups) {
    Map<String, String> flags = new HashMap<>();
    for (int index = 0; index < arguments.size(); index += 2) {
      String flag = arguments.get(index);
      if (!List.of("--only", "--runs", "--scale", "--data", "--python", "--queries", "--postgres")
          .contains(flag)) {
        throw new IllegalArgumentException("Unknown flag '" + flag + "'");
      }
      if (index + 1 == arguments.size()) {
        throw new IllegalArgumentException(flag + " needs a value");
      }
      flags.put(flag, arguments.get(index + 1));
    }
    String only = flags.get("--only");
    List<String> groups = only == null ? allGroups : List.of(only.split(",", -1));
    if (!allGroups.containsAll(groups)) {
      throw new IllegalArgumentException("Unknown group in '" + only + "'");
    }
    List<String> queries =
        List.of(flags.getOrDefault("--queries", String.join(",", Tpch.QUERIES)).split(",", -1));
    if (!Tpch.QUERIES.containsAll(queries)) {
      throw new IllegalArgumentException("--queries takes names from q01 to q22");
    }
    int runs = Integer.parseInt(flags.getOrDefault("--runs", "3"));
    String scale = flags.getOrDefault("--scale", "1");
    if (runs < 1 || !(Double.parseDouble(scale) >= 0.01)) {
      throw new IllegalArgumentException("--runs must be at least 1, and --scale at least 0.01");
    }
    Path data =
        Path.of(
            flags.getOrDefault(
                "--data", ROOT.resolve("examples/tpch/target/data-" + scale).toString()));
    return new Settings(
        groups,
        runs,
        Double.parseDouble(scale),
        data.toAbsolutePath(),
        flags.getOrDefault("--python", "python3"),
        queries,
        flags.get("--postgres"));
  }
}
