package dev.millrace.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.InputSpec;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.TableName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The inputs of one statement: each table once, or twice if it is read with and without STREAM. */
final class Inputs {
  private final Map<List<Object>, InputSpec> specs = new LinkedHashMap<>();

  /** {@code parents} are the tables that foreign keys refer to. */
  Inputs(List<TableName> read, List<TableName> parents) {
    Set<String> streamed =
        read.stream()
            .filter(TableName::stream)
            .map(table -> Identifiers.key(table.alias()))
            .collect(Collectors.toSet());
    for (TableName table : Stream.concat(read.stream(), parents.stream()).toList()) {
      if (table.version() != null) {
        throw table.mistake(
            "a transform reads the latest version. VERSION AS OF is for 'millrace sql'");
      }
      boolean snapshot = !table.stream() && !streamed.isEmpty();
      String name =
          table.alias()
              + (snapshot && streamed.contains(Identifiers.key(table.alias()))
                  ? " (all rows)"
                  : "");
      specs.putIfAbsent(
          key(table),
          new InputSpec(
              name,
              new InputSpec.ByName(table.alias(), table.place()),
              InputSpec.Delivery.FRAME,
              snapshot));
    }
  }

  Collection<InputSpec> specs() {
    return specs.values();
  }

  String nameOf(TableName table) {
    return requireNonNull(specs.get(key(table))).name();
  }

  private static List<Object> key(TableName table) {
    return List.of(Identifiers.key(table.alias()), table.stream());
  }
}
