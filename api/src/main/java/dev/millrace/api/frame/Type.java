package dev.millrace.api.frame;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A column's type. Every column, element and field may be null.
 *
 * <p>As Java objects, values are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer},
 * {@code Long}, {@code Float}, {@code Double}, {@code BigDecimal} at the type's scale, {@code
 * String}, {@code byte[]}, {@code LocalDate}, {@code Instant} and {@code LocalDateTime}. An array
 * is a {@code List}, a struct is a {@code List} of its fields' values, and a map is a {@code Map}
 * in entry order.
 */
public sealed interface Type extends Serializable {
  // No default methods here: with them, loading a subtype and these constants could deadlock.
  Type BOOLEAN = new Simple(Kind.BOOLEAN);
  Type BYTE = new Simple(Kind.BYTE);
  Type SHORT = new Simple(Kind.SHORT);
  Type INT = new Simple(Kind.INT);
  Type LONG = new Simple(Kind.LONG);
  Type FLOAT = new Simple(Kind.FLOAT);
  Type DOUBLE = new Simple(Kind.DOUBLE);
  Type STRING = new Simple(Kind.STRING);
  Type BINARY = new Simple(Kind.BINARY);
  Type DATE = new Simple(Kind.DATE);

  /** An instant, to the microsecond. */
  Type TIMESTAMP = new Simple(Kind.TIMESTAMP);

  /** A date and time with no zone, to the microsecond. */
  Type TIMESTAMP_NTZ = new Simple(Kind.TIMESTAMP_NTZ);

  /** The type of a null literal that nothing has given a type. */
  Type NULL = new Simple(Kind.NULL);

  /** What a type is, without its parameters; made for {@code switch}. */
  enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    ARRAY,
    STRUCT,
    MAP,
    NULL;

    public boolean isIntegral() {
      return this == BYTE || this == SHORT || this == INT || this == LONG;
    }

    public boolean isFloating() {
      return this == FLOAT || this == DOUBLE;
    }

    public boolean isNumeric() {
      return isIntegral() || isFloating() || this == DECIMAL;
    }

    public boolean isNested() {
      return this == ARRAY || this == STRUCT || this == MAP;
    }
  }

  Kind kind();

  static Decimal decimal(int precision, int scale) {
    return new Decimal(precision, scale);
  }

  static ArrayOf array(Type element) {
    return new ArrayOf(element);
  }

  static Struct struct(Field... fields) {
    return new Struct(List.of(fields));
  }

  static MapOf map(Type key, Type value) {
    return new MapOf(key, value);
  }

  /**
   * Reads a type as {@code toString} writes it, such as {@code array<decimal(12,2)>}. SQL's names,
   * such as {@code bigint}, work too.
   */
  static Type parse(String text) {
    return TypeParser.parse(text);
  }

  /** A type with no parameters. */
  record Simple(Kind kind) implements Type {
    @Override
    public String toString() {
      return kind.name().toLowerCase(Locale.ROOT);
    }
  }

  /** An exact number of {@code precision} digits, {@code scale} of them after the point. */
  record Decimal(int precision, int scale) implements Type {
    public static final int MAX_PRECISION = 38;

    public Decimal {
      if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
        throw new SchemaException(
            "decimal("
                + precision
                + ","
                + scale
                + ") is not a type: precision is 1 to 38, and scale is 0 to the precision");
      }
    }

    @Override
    public Kind kind() {
      return Kind.DECIMAL;
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** A list of values of one type. */
  record ArrayOf(Type element) implements Type {
    @Override
    public Kind kind() {
      return Kind.ARRAY;
    }

    @Override
    public String toString() {
      return "array<" + element + ">";
    }
  }

  /** Named fields in a fixed order. */
  record Struct(List<Field> fields) implements Type {
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public Kind kind() {
      return Kind.STRUCT;
    }

    @Override
    public String toString() {
      return fields.stream()
          .map(field -> TypeParser.quote(field.name()) + ":" + field.type())
          .collect(Collectors.joining(",", "struct<", ">"));
    }
  }

  /** Values by distinct keys that are never null. */
  record MapOf(Type key, Type value) implements Type {
    @Override
    public Kind kind() {
      return Kind.MAP;
    }

    @Override
    public String toString() {
      return "map<" + key + "," + value + ">";
    }
  }
}
