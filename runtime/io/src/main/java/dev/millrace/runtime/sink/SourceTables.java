package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tables that the project's sources read: by {@code table}, or in a query after FROM, JOIN or a
 * later comma.
 */
record SourceTables(Map<String, SourceSpec> specs, Secrets secrets, ClassLoader classLoader) {
  private static final String NAME = "(?:\"[^\"]+\"|`[^`]+`|[\\p{L}\\d_$]+)";
  private static final Pattern TABLE =
      Pattern.compile("(?i)(?:\\b(?:from|join)\\s|,)\\s*(" + NAME + "(?:\\." + NAME + ")?)");

  /**
   * Fails if a source reads this table. One database has many URLs, so a source that names such a
   * table is asked which database it is.
   */
  void requireUnread(Server server, Session session, TableName table) throws SQLException {
    for (Map.Entry<String, SourceSpec> source : specs.entrySet()) {
      List<String> namesakes =
          tablesOf(source.getValue())
              .filter(name -> TableName.of(name, "").name().equalsIgnoreCase(table.name()))
              .toList();
      Optional<Server> other =
          namesakes.isEmpty()
              ? Optional.empty()
              : Server.of(source.getValue(), Path.of(""), secrets, classLoader)
                  .filter(found -> found.dialect().equals(server.dialect()));
      if (other.isPresent()
          && reads(other.get(), namesakes, server.dialect().identity(session), table)) {
        throw new MillraceException(
            "The source '%s' reads the table %s, and a sink never writes into a source. Choose another table."
                .formatted(source.getKey(), table));
      }
    }
  }

  private static boolean reads(
      Server source, List<String> names, String database, TableName table) {
    return source.connect(
        false,
        session -> {
          String schema = source.dialect().defaultSchema(session);
          return source.dialect().identity(session).equals(database)
              && names.stream()
                  .anyMatch(
                      name -> TableName.of(name, schema).schema().equalsIgnoreCase(table.schema()));
        });
  }

  private static Stream<String> tablesOf(SourceSpec spec) {
    Object table = spec.options().get("table");
    return table != null
        ? Stream.of(table.toString())
        : TABLE
            .matcher(
                String.valueOf(spec.options().get("query"))
                    .replaceFirst("(?is)^.*?(?=\\bfrom\\s)", ""))
            .results()
            .map(match -> match.group(1).replaceAll("[\"`]", ""));
  }
}
