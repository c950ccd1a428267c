package dev.millrace.api.typing;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spelling.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Arrays, structs and maps. */
public final class NestedRules {
  private NestedRules() {}

  /** A struct's field, or an array of that field of each struct in an array. */
  public static Term field(Term struct, String name) {
    if (struct.type() instanceof Type.ArrayOf array && array.element() instanceof Type.Struct) {
      return ElementRules.each(ScalarFunction.TRANSFORM, struct, element -> field(element, name));
    }
    if (!(struct.type() instanceof Type.Struct type)) {
      throw Operands.mismatch(struct, "a struct with the field '" + name + "'");
    }
    Schema fields = new Schema(type.fields());
    int position = fields.indexOf(name);
    if (position < 0) {
      throw new SchemaException(
          "no field '"
              + name
              + "' in "
              + struct
              + ", which is "
              + type
              + Names.hint(name, fields.names()));
    }
    return field(struct, position);
  }

  public static Term field(Term struct, int position) {
    Type type = ((Type.Struct) struct.type()).fields().get(position).type();
    return new Term.Call(
        ScalarFunction.FIELD, List.of(struct, new Term.Literal(position, Type.INT)), type);
  }

  /** An array's element counted from 0, a map's value or a struct's field. */
  public static Term item(Term container, Term key) {
    boolean namesField =
        container.type() instanceof Type.ArrayOf array
            && array.element() instanceof Type.Struct
            && key instanceof Term.Literal
            && key.type().equals(Type.STRING);
    if (container.type() instanceof Type.Struct || namesField) {
      return field(container, Operands.constant(key, String.class));
    }
    if (container.type() instanceof Type.MapOf) {
      return Calls.of(ScalarFunction.ELEMENT_AT, container, key);
    }
    Term index = Casts.implicit(key, Type.INT);
    Term one = new Term.Literal(1, Type.INT);
    // Clamping sends a negative index to position 0, which is an error, and not to the array's end.
    Term position =
        index instanceof Term.Literal literal && literal.value() instanceof Integer known
            ? new Term.Literal(Math.max(0, known + 1), Type.INT)
            : Calls.of(
                ScalarFunction.CASE,
                Calls.of(ScalarFunction.LT, index, new Term.Literal(0, Type.INT)),
                new Term.Literal(0, Type.INT),
                Calls.of(ScalarFunction.ADD, index, one));
    return Calls.of(ScalarFunction.ELEMENT_AT, container, position);
  }

  public static Term struct(List<String> names, List<Term> values) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (new Schema(fields).contains(names.get(i))) {
        throw new SchemaException(
            "two fields are named '" + names.get(i) + "'; rename one with as()");
      }
      fields.add(new Field(names.get(i), values.get(i).type()));
    }
    return new Term.Call(ScalarFunction.STRUCT, values, new Type.Struct(fields));
  }

  static Term map(List<Term> arguments) {
    if (arguments.size() % 2 != 0) {
      throw new SchemaException("it needs keys and values in pairs");
    }
    Type key = Widening.common(everyOther(arguments, 0));
    Type value = Widening.common(everyOther(arguments, 1));
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      terms.add(Casts.to(Operands.comparable(arguments.get(i)), key));
      terms.add(Casts.to(arguments.get(i + 1), value));
    }
    return new Term.Call(ScalarFunction.MAP, terms, Type.map(key, value));
  }

  static Term element(ScalarFunction function, Term container, Term key) {
    if (container.type() instanceof Type.MapOf map) {
      Term wanted =
          key.type().kind().isNested() ? Casts.to(key, map.key()) : Casts.implicit(key, map.key());
      return new Term.Call(function, List.of(container, wanted), map.value());
    }
    return new Term.Call(
        function, List.of(container, Casts.implicit(key, Type.INT)), elementType(container));
  }

  static Term size(Term container) {
    if (container.type().kind() != Type.Kind.MAP && container.type().kind() != Type.Kind.ARRAY) {
      throw Operands.mismatch(container, "an array or a map");
    }
    return new Term.Call(ScalarFunction.SIZE, List.of(container), Type.INT);
  }

  static Term contains(Term array, Term value) {
    Type type =
        Widening.common(
            List.of(new Term.Literal(null, elementType(array)), Operands.comparable(value)));
    return new Term.Call(
        ScalarFunction.ARRAY_CONTAINS,
        List.of(Casts.to(array, Type.array(type)), Casts.to(value, type)),
        Type.BOOLEAN);
  }

  static Term entries(ScalarFunction function, Term map) {
    if (!(map.type() instanceof Type.MapOf type)) {
      throw Operands.mismatch(map, "a map");
    }
    return new Term.Call(
        function,
        List.of(map),
        Type.array(function == ScalarFunction.MAP_KEYS ? type.key() : type.value()));
  }

  public static Type elementType(Term array) {
    if (array.type() instanceof Type.ArrayOf type) {
      return type.element();
    }
    throw Operands.mismatch(array, "an array");
  }

  private static List<Term> everyOther(List<Term> terms, int first) {
    return IntStream.range(0, terms.size() / 2).mapToObj(i -> terms.get(2 * i + first)).toList();
  }
}
