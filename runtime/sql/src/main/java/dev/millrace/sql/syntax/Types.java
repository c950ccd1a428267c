package dev.millrace.sql.syntax;

import dev.millrace.api.CompileException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CollateClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ComplexDataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntegerValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WithoutTimeZoneContext;

/** Reads type names. */
public final class Types {
  public static final Type DEFAULT_DECIMAL = Type.decimal(10, 0);

  private Types() {}

  public static Type of(DataTypeContext type) {
    if (type instanceof ComplexDataTypeContext nested) {
      return nested(nested);
    }
    List<Integer> sizes =
        Trees.all(type, IntegerValueContext.class).stream().map(Types::size).toList();
    if (!Trees.all(type, CollateClauseContext.class).isEmpty()) {
      throw Mistakes.unsupported(type, "COLLATE");
    }
    return switch (type.getStart().getType()) {
      case SqlBaseLexer.STRING, SqlBaseLexer.CHAR, SqlBaseLexer.CHARACTER, SqlBaseLexer.VARCHAR ->
          Type.STRING;
      case SqlBaseLexer.DECIMAL, SqlBaseLexer.DEC, SqlBaseLexer.NUMERIC ->
          Mistakes.placing(
              type,
              () ->
                  sizes.isEmpty()
                      ? DEFAULT_DECIMAL
                      : Type.decimal(sizes.get(0), sizes.size() < 2 ? 0 : sizes.get(1)));
      case SqlBaseLexer.TIMESTAMP, SqlBaseLexer.TIMESTAMP_LTZ ->
          Trees.all(type, WithoutTimeZoneContext.class).isEmpty()
              ? Type.TIMESTAMP
              : Type.TIMESTAMP_NTZ;
      default -> Mistakes.placing(type, () -> Type.parse(Mistakes.source(type)));
    };
  }

  /** The type as Spark writes it. */
  public static String name(Type type) {
    if (type instanceof Type.ArrayOf array) {
      return "array<" + name(array.element()) + ">";
    } else if (type instanceof Type.MapOf map) {
      return "map<" + name(map.key()) + "," + name(map.value()) + ">";
    } else if (type instanceof Type.Struct struct) {
      return struct.fields().stream()
          .map(field -> field.name() + ":" + name(field.type()))
          .collect(Collectors.joining(",", "struct<", ">"));
    }
    return switch (type.kind()) {
      case BYTE -> "tinyint";
      case SHORT -> "smallint";
      case LONG -> "bigint";
      case NULL -> "void";
      default -> type.toString();
    };
  }

  private static Type nested(ComplexDataTypeContext type) {
    if (type.complex.getType() == SqlBaseLexer.STRUCT && type.complexColTypeList() != null) {
      return new Type.Struct(
          type.complexColTypeList().complexColType().stream()
              .map(
                  field ->
                      new Field(
                          Identifiers.name(field.errorCapturingIdentifier()), of(field.dataType())))
              .toList());
    }
    return switch (type.dataType().size()) {
      case 1 -> Type.array(of(type.dataType(0)));
      case 2 -> Type.map(of(type.dataType(0)), of(type.dataType(1)));
      default ->
          throw Mistakes.at(
              type, "say what it holds, as in ARRAY<INT>, MAP<STRING, INT> or STRUCT<id: INT>");
    };
  }

  private static int size(IntegerValueContext size) {
    if (!size.getText().matches("[0-9]{1,9}")) {
      throw Mistakes.at(size, size.getText() + " cannot be the size of a type");
    }
    return Integer.parseInt(size.getText());
  }

  /**
   * A type such as {@code ARRAY<INT>}, or a struct's fields such as {@code id INT, name STRING}.
   */
  public static Type parse(String text) {
    Tokens tokens = Tokens.single("schema", text);
    try {
      return of(tokens.type());
    } catch (CompileException notOneType) {
      return new Type.Struct(
          tokens.columns().colType().stream()
              .map(column -> new Field(Identifiers.name(column.colName), of(column.dataType())))
              .toList());
    }
  }
}
