package dev.millrace.api.frame;

import dev.millrace.api.plan.Term;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.typing.NestedRules;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that names mean in one relation. */
final class Scope {
  private static final int NAMES_SHOWN = 20;
  private static final Pattern PART = Pattern.compile("\\G(?:`((?:[^`]|``)*)`|([^.`]+))(?:\\.|$)");

  private final Relation relation;
  private final Schema schema;

  Scope(Relation relation) {
    this.relation = relation;
    this.schema = relation.plan().schema();
  }

  /**
   * A column or a struct's field, named as it was written. A column's whole name comes before any
   * reading of its dots.
   */
  Selected resolve(String name) {
    List<Integer> whole = named(null, name);
    if (!whole.isEmpty()) {
      return only(whole, name).named(name);
    }
    List<String> parts = parts(name);
    for (int start = Math.min(1, parts.size() - 1); start >= 0; start--) {
      for (int end = name.contains("`") ? start + 1 : parts.size(); end > start; end--) {
        String column = String.join(".", parts.subList(start, end));
        List<Integer> found = named(start == 0 ? null : parts.get(0), column);
        if (!found.isEmpty()) {
          return descend(only(found, name).named(column), parts.subList(end, parts.size()));
        }
      }
    }
    throw missing(name);
  }

  Selected resolve(Operation.Owned owned) {
    List<Integer> found = positions(i -> slot(i).identity().equals(owned.slot().identity()));
    if (found.isEmpty()) {
      throw new SchemaException(
          "the column '"
              + owned.name()
              + "' belongs to another frame, or was dropped or replaced since; use col(\""
              + owned.name()
              + "\")");
    }
    found = preferring(found, i -> slot(i).joinedFrom().contains(owned.owner()));
    found = preferring(found, i -> Objects.equals(slot(i).alias(), owned.slot().alias()));
    return only(found, owned.name());
  }

  /** What {@code *}, {@code alias.*} or {@code struct.*} stands for; empty for any other name. */
  Optional<List<Selected>> expand(String name) {
    if (!(name.equals("*") || name.endsWith(".*")) || !named(null, name).isEmpty()) {
      return Optional.empty();
    }
    if (name.equals("*")) {
      return Optional.of(relation.visibleColumns());
    }
    String owner = name.substring(0, name.length() - 2);
    List<Integer> aliased = positions(i -> owner.equalsIgnoreCase(slot(i).alias()));
    if (!aliased.isEmpty()) {
      return Optional.of(aliased.stream().map(this::revealed).toList());
    }
    Selected struct = resolve(owner);
    if (!(struct.term().type() instanceof Type.Struct type)) {
      throw Operands.mismatch(struct.term(), "a struct");
    }
    return Optional.of(
        type.fields().stream().map(field -> descend(struct, List.of(field.name()))).toList());
  }

  /** The position of a column, which is not a struct's field. */
  int position(String name) {
    if (resolve(name).term() instanceof Term.Column column) {
      return column.index();
    }
    throw new SchemaException("'" + name + "' is a field of a struct, where a column is needed");
  }

  /** The positions of the columns with exactly this name and, if one is given, this alias. */
  List<Integer> named(@Nullable String alias, String name) {
    return positions(
        i ->
            schema.field(i).name().equalsIgnoreCase(name)
                && (alias == null ? !slot(i).hidden() : alias.equalsIgnoreCase(slot(i).alias())));
  }

  /** Whether every aggregate in the expression is already a column, under its default name. */
  boolean holds(Node node) {
    if (node.operation() instanceof Operation.Aggregate) {
      return !named(null, node.name()).isEmpty();
    }
    for (Node operand : node.operands()) {
      if (!holds(operand)) {
        return false;
      }
    }
    return true;
  }

  private static Selected descend(Selected column, List<String> fields) {
    Selected reached = column;
    for (String field : fields) {
      reached = Selected.computed(field, NestedRules.field(reached.term(), field));
    }
    return reached;
  }

  private static List<String> parts(String name) {
    List<String> parts = new ArrayList<>();
    Matcher matcher = PART.matcher(name);
    int end = 0;
    while (matcher.find()) {
      parts.add(matcher.group(1) == null ? matcher.group(2) : matcher.group(1).replace("``", "`"));
      end = matcher.end();
    }
    return end == name.length() && !name.endsWith(".") ? parts : List.of();
  }

  private Selected only(List<Integer> found, String name) {
    if (found.size() == 1) {
      return revealed(found.get(0));
    }
    List<String> choices =
        found.stream()
            .filter(i -> slot(i).alias() != null)
            .map(i -> "col(\"" + slot(i).alias() + "." + schema.field(i).name() + "\")")
            .distinct()
            .toList();
    throw new SchemaException(
        "the column '"
            + name
            + "' is ambiguous: "
            + found.size()
            + " columns have that name. "
            + (choices.size() == found.size()
                ? "Write " + String.join(" or ", choices)
                : "Name the frames before the join, as in orders.as(\"o\"), and write col(\"o."
                    + schema.field(found.get(0)).name()
                    + "\")"));
  }

  SchemaException missing(String name) {
    List<String> known = relation.visibleColumns().stream().map(Selected::name).toList();
    String hint = Names.hint(name, known);
    if (hint.isEmpty()) {
      hint =
          Names.hint(
              name,
              positions(i -> slot(i).alias() != null).stream()
                  .map(i -> slot(i).alias() + "." + schema.field(i).name())
                  .toList());
    }
    String listed =
        String.join(", ", known.subList(0, Math.min(known.size(), NAMES_SHOWN)))
            + (known.size() > NAMES_SHOWN ? ", ..." : "");
    return new SchemaException(
        "no column '"
            + name
            + "' in "
            + place(name, hint, known)
            + (hint.isEmpty() ? " (columns: " + listed + ")" : hint));
  }

  /** An input is named alone only when the statement is true of that input as it came. */
  private String place(String name, String hint, List<String> known) {
    for (Relation.Origin origin : relation.origins()) {
      Schema given = origin.plan().schema();
      boolean explains =
          hint.isEmpty()
              ? given.names().equals(known)
              : hint.equals(Names.hint(name, given.names()));
      if (explains && !given.contains(name)) {
        return "input '" + origin.label() + "'";
      }
    }
    return relation.origins().stream()
        .map(origin -> "'" + origin.label() + "'")
        .distinct()
        .collect(Collectors.joining(" and ", "the frame made from ", ""));
  }

  private Selected revealed(int index) {
    return relation.column(index).withSlot(slot(index).reveal());
  }

  private static List<Integer> preferring(List<Integer> found, Predicate<Integer> test) {
    List<Integer> preferred = found.stream().filter(test).toList();
    return preferred.isEmpty() ? found : preferred;
  }

  private List<Integer> positions(IntPredicate test) {
    return IntStream.range(0, schema.size()).filter(test).boxed().toList();
  }

  private Slot slot(int index) {
    return relation.slots().get(index);
  }
}
