package dev.millrace.testkit.differential;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** JSON texts that mostly fit a type, and sometimes are of another shape or broken. */
record RandomJson(Dice dice) {
  private static final List<String> SCALARS =
      List.of(
          "null",
          "true",
          "0",
          "-7",
          "200",
          "70000",
          "3000000000",
          "99999999999999999999",
          "1.50",
          "-0.0",
          "1e2",
          "0.005",
          "1e400",
          "NaN",
          "-Infinity",
          "01",
          "x",
          "\"\"",
          "\"a\"",
          "'b'",
          "\"7\"",
          "\"19000\"",
          "\"1,5\"",
          "\"NaN\"",
          "\"+INF\"",
          "\"true\"",
          "\"YWI=\"",
          "\"é😀\\n\\u0041\"",
          "\"a\tb\"",
          "\"2024-02-29\"",
          "\"2023-02-29\"",
          "\"2024-1\"",
          "\" 2024-01-05 x\"",
          "\"2024-03-10T02:30:00.1234567\"",
          "\"2024-03-10 02:30:00+01:00\"",
          "\"2024-03-10T02:30:00Z\"",
          "\"2024-03-10T02:30:00GMT+01:00\"");

  Type type() {
    return switch (dice.between(0, 3)) {
      case 0 -> Type.array(part());
      case 1 -> Type.map(Type.STRING, part());
      default -> Type.struct(new Field("p", part()), new Field("q r", part()));
    };
  }

  private Type part() {
    return dice.percent(30) ? type() : dice.pick(AwkwardValues.PLAIN_TYPES);
  }

  String path() {
    return "$"
        + String.join(
            "",
            dice.several(
                0, 3, () -> dice.oneOf(".p", ".p", "['q r']", "[0]", "[1]", "[*]", "[*]")));
  }

  String text(Type type) {
    String text = value(type);
    if (dice.percent(85)) {
      return text;
    }
    int cut = text.offsetByCodePoints(0, dice.between(0, text.codePointCount(0, text.length())));
    return text.substring(0, cut)
        + (dice.percent(50) ? "" : dice.oneOf(" ", ",", "}", "]", "\"") + text.substring(cut));
  }

  private String value(Type wanted) {
    Type type = dice.percent(10) ? part() : wanted;
    if (type instanceof Type.ArrayOf array) {
      return "[" + String.join(", ", dice.several(0, 3, () -> value(array.element()))) + "]";
    }
    if (type instanceof Type.MapOf map) {
      return object(() -> new Field(dice.oneOf("p", "q r", "P"), map.value()));
    }
    if (type instanceof Type.Struct struct) {
      return object(() -> dice.percent(15) ? new Field("P", part()) : dice.pick(struct.fields()));
    }
    return dice.percent(30) ? "1" : dice.pick(SCALARS);
  }

  private String object(Supplier<Field> member) {
    return dice.several(0, 3, member).stream()
        .map(field -> "\"" + field.name() + "\": " + value(field.type()))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
