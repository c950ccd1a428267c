package dev.millrace.api.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Reads the text form of a {@link Type}. */
final class TypeParser {
  private final String text;
  private int at;

  private TypeParser(String text) {
    this.text = text;
  }

  static Type parse(String text) {
    TypeParser parser = new TypeParser(text);
    Type type = parser.type();
    parser.skipSpaces();
    if (parser.at < text.length()) {
      throw parser.malformed();
    }
    return type;
  }

  static String quote(String name) {
    return !name.isEmpty() && name.chars().allMatch(TypeParser::isWordPart)
        ? name
        : "`" + name.replace("`", "``") + "`";
  }

  private Type type() {
    return switch (word().toLowerCase(Locale.ROOT)) {
      case "boolean", "bool" -> Type.BOOLEAN;
      case "byte", "tinyint" -> Type.BYTE;
      case "short", "smallint" -> Type.SHORT;
      case "int", "integer" -> Type.INT;
      case "long", "bigint" -> Type.LONG;
      case "float", "real" -> Type.FLOAT;
      case "double" -> Type.DOUBLE;
      case "string", "text" -> Type.STRING;
      case "binary" -> Type.BINARY;
      case "date" -> Type.DATE;
      case "timestamp" -> Type.TIMESTAMP;
      case "timestamp_ntz" -> Type.TIMESTAMP_NTZ;
      case "null", "void" -> Type.NULL;
      case "decimal", "numeric" ->
          between('(', () -> Type.decimal(number(), accept(',') ? number() : 0), ')');
      case "array" -> between('<', () -> Type.array(type()), '>');
      case "map" -> between('<', () -> Type.map(type(), typeAfter(',')), '>');
      case "struct" -> between('<', this::struct, '>');
      default -> throw malformed();
    };
  }

  private Type struct() {
    List<Field> fields = new ArrayList<>();
    if (!text.startsWith(">", at)) {
      do {
        fields.add(new Field(name(), typeAfter(':')));
      } while (accept(','));
    }
    return new Type.Struct(fields);
  }

  private Type between(char open, Supplier<Type> inside, char close) {
    expect(open);
    Type type = inside.get();
    expect(close);
    return type;
  }

  private Type typeAfter(char mark) {
    expect(mark);
    return type();
  }

  private String name() {
    if (!accept('`')) {
      return word();
    }
    StringBuilder name = new StringBuilder();
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next == '`') {
        if (!text.startsWith("`", at)) {
          return name.toString();
        }
        at++;
      }
      name.append(next);
    }
    throw malformed();
  }

  private int number() {
    String digits = word();
    if (!digits.matches("[0-9]{1,4}")) {
      throw malformed();
    }
    return Integer.parseInt(digits);
  }

  private String word() {
    skipSpaces();
    int start = at;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    return text.substring(start, at);
  }

  private static boolean isWordPart(int character) {
    return Character.isLetterOrDigit(character) || character == '_';
  }

  private boolean accept(char mark) {
    skipSpaces();
    if (at < text.length() && text.charAt(at) == mark) {
      at++;
      return true;
    }
    return false;
  }

  private void expect(char mark) {
    if (!accept(mark)) {
      throw malformed();
    }
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private SchemaException malformed() {
    return new SchemaException(
        "'"
            + text
            + "' is not a type. Use boolean, byte, short, int, long, float, double, decimal(p,s), string, binary,"
            + " date, timestamp, timestamp_ntz, array<t>, map<k,v> or struct<name:t>.");
  }
}
