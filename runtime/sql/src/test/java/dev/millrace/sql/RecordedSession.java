package dev.millrace.sql;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.sql.syntax.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The tables and settings that the statements of one test file set up for its queries. */
final class RecordedSession {
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;
  private static final Pattern VIEW =
      Pattern.compile(
          "create\\s+(?:or replace\\s+)?(?:temp(?:orary)?\\s+)?(?:view|table)\\s+(\\w+)\\s*(\\([^)]*\\))?\\s*(?:using \\w+\\s+)?as\\s*(.*)",
          FLAGS);
  private static final Pattern TABLE =
      Pattern.compile(
          "create\\s+table\\s+(?:if not exists\\s+)?(\\w+)\\s*\\((.*)\\)(?:\\s*using \\w+)?",
          FLAGS);
  private static final Pattern INSERT =
      Pattern.compile("insert\\s+into\\s+(?:table\\s+)?(\\w+)\\s+(.*)", FLAGS);
  private static final Pattern DROP =
      Pattern.compile("drop\\s+(?:view|table)\\s+(?:if exists\\s+)?(\\w+)", FLAGS);
  private static final Pattern SET =
      Pattern.compile("(?:re)?set\\s+([\\w.]+)\\s*(?:=\\s*(\\S+))?.*", FLAGS);

  /** Settings, each with the value under which the language is not Spark's default one. */
  private static final Pattern OTHER_DIALECT =
      Pattern.compile(
          ".*((ByOrdinal|ByAliases|ansi.enabled)=false|(legacy.*|caseSensitive)=true)", FLAGS);

  private final String engine;
  private final Map<String, Frame> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> changedSettings = new HashSet<>();

  RecordedSession(String engine) {
    this.engine = engine;
    tables.put("never_dropped", Engines.frame(engine, Schema.parse("id: int"), List.of()));
    // Spark's test runner makes this table for all files.
    tables.put(
        "testdata",
        Engines.frame(
            engine,
            Schema.parse("key: int, value: string"),
            IntStream.rangeClosed(1, 100)
                .mapToObj(key -> List.of(key, Integer.toString(key)))
                .toList()));
  }

  boolean hasDefaultSettings() {
    return changedSettings.isEmpty();
  }

  Frame query(String text) {
    return Sql.query(text, tables);
  }

  /** Carries out a statement that is not a query. A table that cannot be made is left missing. */
  boolean setUp(RecordedQuery statement) {
    String text = statement.text().strip();
    Matcher set = SET.matcher(text);
    if (set.matches()) {
      changedSettings.remove(set.group(1));
      if (OTHER_DIALECT.matcher(set.group(1) + "=" + set.group(2)).matches()) {
        changedSettings.add(set.group(1));
      }
      return true;
    }
    for (Pattern kind : List.of(VIEW, TABLE, INSERT, DROP)) {
      Matcher parts = kind.matcher(text);
      if (parts.matches() && statement.output().isBlank()) {
        Frame before = tables.remove(parts.group(1));
        try {
          Optional.ofNullable(table(kind, parts, before))
              .ifPresent(table -> tables.put(parts.group(1), table));
        } catch (MillraceException unsupported) {
          // The queries that read the table are then refused, and counted.
        }
        return true;
      }
    }
    Matcher inserted = INSERT.matcher(text);
    if (inserted.find() && statement.output().isBlank()) {
      tables.remove(inserted.group(1));
    }
    return false;
  }

  private Frame table(Pattern kind, Matcher parts, Frame before) {
    if (kind.equals(VIEW)) {
      return stored(
          query(
              parts.group(2) == null
                  ? parts.group(3)
                  : "SELECT * FROM (" + parts.group(3) + "\n) t" + parts.group(2)));
    } else if (kind.equals(TABLE)) {
      return Engines.frame(
          engine, new Schema(((Type.Struct) Types.parse(parts.group(2))).fields()), List.of());
    } else if (kind.equals(DROP) || before == null) {
      return null;
    }
    Frame added = query(parts.group(2)).toDF(before.columns().toArray(String[]::new));
    return stored(
        before.union(
            added.select(
                before.schema().fields().stream()
                    .map(field -> Functions.col(field.name()).cast(field.type()))
                    .toList())));
  }

  private Frame stored(Frame frame) {
    return Engines.frame(
        engine, frame.schema(), Engines.named("local").rows(frame.plan()).toRows());
  }
}
