package dev.millrace.testkit;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.source.SourceSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table written in a test. Its cells are read as a CSV file's are, so both get the same types.
 */
final class InlineTable {
  private static final Pattern RULE = Pattern.compile("[|+: ]*---[-|+: ]*");
  private static final Pattern CELL = Pattern.compile("\\G\\s*(\"(?:[^\"]|\"\")*\"|[^|]*?)\\s*\\|");

  private final List<String> names = new ArrayList<>();
  private final Map<String, String> types = new LinkedHashMap<>();
  private final StringBuilder csv = new StringBuilder();

  InlineTable(String text) {
    List<String> lines =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !RULE.matcher(line).matches())
            .toList();
    if (lines.isEmpty()) {
      throw new MillraceException(
          "The table is empty. Give it at least a header, such as 'id | name'.");
    }
    boolean framed = lines.get(0).startsWith("|");
    for (String heading : cells(lines.get(0), framed)) {
      int colon = heading.indexOf(':');
      names.add(colon < 0 ? heading : heading.substring(0, colon).strip());
      if (colon >= 0) {
        types.put(
            names.get(names.size() - 1),
            Type.parse(heading.substring(colon + 1).strip()).toString());
      }
    }
    // The leading column keeps a row of nulls from reading as an empty line.
    csv.append("#,")
        .append(names.stream().map(InlineTable::quoted).collect(Collectors.joining(",")))
        .append('\n');
    for (String line : lines.subList(1, lines.size())) {
      List<String> cells = cells(line, framed);
      if (cells.size() != names.size()) {
        throw new MillraceException(
            "The row '%s' has %d cells, but the header has %d. Put text with a | in double quotes."
                .formatted(line, cells.size(), names.size()));
      }
      csv.append("0,")
          .append(cells.stream().map(InlineTable::csvCell).collect(Collectors.joining(",")))
          .append('\n');
    }
  }

  Set<String> typedColumns() {
    return types.keySet();
  }

  MemorySource read(Schema known) {
    Map<String, String> schema = new LinkedHashMap<>(types);
    for (String name : names) {
      if (known.contains(name)) {
        schema.putIfAbsent(name, known.type(known.indexOf(name)).toString());
      }
    }
    Map<String, Object> options =
        new HashMap<>(
            Map.of(
                "format",
                "csv",
                "separator",
                ",",
                "header",
                "true",
                "skipRows",
                "0",
                "decimalMark",
                "."));
    options.putAll(
        Map.of(
            "totalRows", "keep", "repeatedHeaders", "keep", "encoding", "UTF-8", "trim", "false"));
    if (!schema.isEmpty()) {
      options.put("schema", schema);
    }
    try {
      Path file = Files.writeString(Files.createTempFile("table", ".csv"), csv);
      try {
        MemorySource rows = Rows.load("the test's table", new SourceSpec(file.toString(), options));
        return ColumnSelection.of(rows, names);
      } catch (MillraceException e) {
        throw new MillraceException(String.valueOf(e.getMessage()).replace(file + ", ", ""), e);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> cells(String line, boolean framed) {
    String inner = framed && line.startsWith("|") ? line.substring(1) : line;
    return CELL.matcher(framed && inner.endsWith("|") ? inner : inner + "|")
        .results()
        .map(cell -> cell.group(1))
        .toList();
  }

  private static String csvCell(String cell) {
    if (cell.equals("null")) {
      return "";
    }
    boolean isQuoted = cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"");
    return isQuoted || !(cell.contains(",") || cell.contains("\"")) ? cell : quoted(cell);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }
}
