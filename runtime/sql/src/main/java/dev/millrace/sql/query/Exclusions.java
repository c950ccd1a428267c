package dev.millrace.sql.query;

import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.NestedRules;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExceptClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultipartIdentifierContext;

/** Applies {@code * EXCEPT (...)}, which may name columns and the fields of structs. */
final class Exclusions {
  private Exclusions() {}

  static List<Column> apply(List<Column> columns, ExceptClauseContext clause) {
    Scope scope =
        new Scope(
            columns.stream()
                .map(column -> new Column(column.table(), column.name(), column.term(), false))
                .toList());
    Set<Term> excluded = new HashSet<>();
    for (MultipartIdentifierContext name : clause.exceptCols.multipartIdentifier()) {
      List<String> path = Identifiers.names(name.parts);
      excluded.add(
          Mistakes.placing(name, () -> scope.find(path).orElseThrow(() -> scope.missing(path))));
    }
    return without(columns, excluded);
  }

  private static List<Column> without(List<Column> columns, Set<Term> excluded) {
    List<Column> kept = new ArrayList<>();
    for (Column column : columns) {
      Term term = column.term();
      if (!excluded.contains(term)) {
        kept.add(
            excluded.stream().anyMatch(field -> field.contains(term::equals))
                ? column.withTerm(narrowed(term, excluded))
                : column);
      }
    }
    return kept;
  }

  private static Term narrowed(Term struct, Set<Term> excluded) {
    List<Column> fields = without(Scope.fields(struct), excluded);
    Term rebuilt =
        NestedRules.struct(fields.stream().map(Column::name).toList(), new Scope(fields).terms());
    return Calls.of(ScalarFunction.CASE, Calls.of(ScalarFunction.IS_NOT_NULL, struct), rebuilt);
  }
}
