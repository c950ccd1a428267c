package dev.millrace.sql.query;

import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.typing.NestedRules;
import dev.millrace.api.typing.Operands;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that a part of a query can name. */
record Scope(List<Column> columns) {
  static final Scope EMPTY = new Scope(List.of());
  private static final int NAMES_SHOWN = 20;

  List<Column> visible() {
    return columns.stream().filter(column -> !column.hidden()).toList();
  }

  List<Term> terms() {
    return visible().stream().map(Column::term).toList();
  }

  Scope plus(Scope other) {
    return new Scope(Stream.concat(columns.stream(), other.columns.stream()).toList());
  }

  /** The visible columns as those of one table, under these names if any are given. */
  Scope named(List<String> table, List<String> names) {
    List<Column> visible = visible();
    if (!names.isEmpty() && names.size() != visible.size()) {
      throw new SchemaException(
          "there are " + names.size() + " names for " + visible.size() + " columns");
    }
    return new Scope(
        IntStream.range(0, visible.size())
            .mapToObj(
                i ->
                    new Column(
                        table,
                        names.isEmpty() ? visible.get(i).name() : names.get(i),
                        visible.get(i).term(),
                        false))
            .toList());
  }

  /** A column or its field. A first name is read as a table's before it is read as a column's. */
  Optional<Term> find(List<String> path) {
    for (int split = path.size() - 1; split >= 0; split--) {
      Optional<Column> column = column(path.subList(0, split), path.get(split));
      if (column.isPresent()) {
        Term term = column.get().term();
        for (String field : path.subList(split + 1, path.size())) {
          term = Expressions.bind(Expressions.expr(term).getField(field));
        }
        return Optional.of(term);
      }
    }
    return Optional.empty();
  }

  Optional<Column> column(List<String> table, String name) {
    List<Column> found =
        columns.stream()
            .filter(
                column ->
                    column.name().equalsIgnoreCase(name)
                        && (table.isEmpty() ? !column.hidden() : column.isIn(table)))
            .toList();
    if (found.stream().map(Column::term).distinct().count() > 1) {
      List<String> choices = found.stream().map(Column::qualifiedName).distinct().toList();
      throw new SchemaException(
          "the column '"
              + name
              + "' is ambiguous. "
              + (choices.size() == found.size()
                  ? "Write " + String.join(" or ", choices)
                  : "Give those columns or their tables different names with AS"));
    }
    return found.stream().findFirst();
  }

  /** What {@code *}, {@code table.*} or {@code struct.*} stands for, if it is found here. */
  Optional<List<Column>> star(List<String> owner) {
    List<Column> found =
        owner.isEmpty()
            ? visible()
            : columns.stream().filter(column -> column.isIn(owner)).toList();
    if (!found.isEmpty() || owner.isEmpty()) {
      return Optional.of(found).filter(all -> !all.isEmpty());
    }
    return find(owner).map(Scope::fields);
  }

  static List<Column> fields(Term struct) {
    if (!(struct.type() instanceof Type.Struct type)) {
      throw Operands.mismatch(struct, "a struct");
    }
    return IntStream.range(0, type.fields().size())
        .mapToObj(i -> new Column(type.fields().get(i).name(), NestedRules.field(struct, i)))
        .toList();
  }

  SchemaException missing(List<String> path) {
    String name = String.join(".", path);
    List<String> known =
        visible().stream()
            .filter(column -> !column.name().isEmpty())
            .map(column -> path.size() > 1 ? column.qualifiedName() : column.name())
            .distinct()
            .toList();
    List<String> tables =
        columns.stream()
            .filter(column -> !column.table().isEmpty())
            .map(column -> "'" + String.join(".", column.table()) + "'")
            .distinct()
            .toList();
    String hint = Names.hint(name, known);
    if (hint.isEmpty() && !known.isEmpty()) {
      hint =
          " (columns: "
              + String.join(", ", known.subList(0, Math.min(known.size(), NAMES_SHOWN)))
              + (known.size() > NAMES_SHOWN ? ", ...)" : ")");
    }
    return new SchemaException(
        "no column '"
            + name
            + "'"
            + (tables.isEmpty() ? "" : " in " + String.join(" or ", tables))
            + hint);
  }
}
