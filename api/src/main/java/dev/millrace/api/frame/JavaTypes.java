package dev.millrace.api.frame;

import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The column type of a Java type. */
final class JavaTypes {
  private static final Map<Class<?>, Type> PLAIN =
      Map.ofEntries(
          Map.entry(Boolean.class, Type.BOOLEAN),
          Map.entry(Byte.class, Type.BYTE),
          Map.entry(Short.class, Type.SHORT),
          Map.entry(Integer.class, Type.INT),
          Map.entry(Long.class, Type.LONG),
          Map.entry(Float.class, Type.FLOAT),
          Map.entry(Double.class, Type.DOUBLE),
          Map.entry(BigDecimal.class, Type.decimal(38, 18)),
          Map.entry(BigInteger.class, Type.decimal(38, 0)),
          Map.entry(String.class, Type.STRING),
          Map.entry(Character.class, Type.STRING),
          Map.entry(UUID.class, Type.STRING),
          Map.entry(byte[].class, Type.BINARY),
          Map.entry(LocalDate.class, Type.DATE),
          Map.entry(Instant.class, Type.TIMESTAMP),
          Map.entry(OffsetDateTime.class, Type.TIMESTAMP),
          Map.entry(ZonedDateTime.class, Type.TIMESTAMP),
          Map.entry(LocalDateTime.class, Type.TIMESTAMP_NTZ));

  private JavaTypes() {}

  static Type of(java.lang.reflect.Type type) {
    return of(type, List.of());
  }

  /** The class without its type arguments, and boxed. */
  static Class<?> boxed(java.lang.reflect.Type type) {
    if (type instanceof ParameterizedType generic) {
      return boxed(generic.getRawType());
    }
    return type instanceof Class<?> plain
        ? MethodType.methodType(plain).wrap().returnType()
        : Object.class;
  }

  /** {@code Object} where the type does not say. */
  static java.lang.reflect.Type argument(java.lang.reflect.Type type, int position) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[position]
        : Object.class;
  }

  private static Type of(java.lang.reflect.Type type, List<Class<?>> enclosing) {
    Class<?> raw = boxed(type);
    Type plain = raw.isEnum() ? Type.STRING : PLAIN.get(raw);
    if (plain != null) {
      return plain;
    }
    if (raw == List.class) {
      return Type.array(of(argument(type, 0), enclosing));
    }
    if (raw == Map.class) {
      return Type.map(of(argument(type, 0), enclosing), of(argument(type, 1), enclosing));
    }
    if (enclosing.contains(raw)) {
      throw new SchemaException(raw.getName() + " contains itself, which no column type can");
    }
    if (raw.isRecord()) {
      List<Class<?>> path = Stream.concat(enclosing.stream(), Stream.<Class<?>>of(raw)).toList();
      return new Type.Struct(
          Stream.of(raw.getRecordComponents()).map(component -> field(component, path)).toList());
    }
    throw new SchemaException(
        type.getTypeName()
            + " has no column type. Use a primitive, String, BigDecimal, byte[], LocalDate, Instant, LocalDateTime, an enum, a record, or a List or Map of those");
  }

  private static Field field(RecordComponent component, List<Class<?>> enclosing) {
    Digits digits = component.getAnnotation(Digits.class);
    return new Field(
        component.getName(),
        digits == null
            ? of(component.getGenericType(), enclosing)
            : Type.decimal(digits.precision(), digits.scale()));
  }
}
