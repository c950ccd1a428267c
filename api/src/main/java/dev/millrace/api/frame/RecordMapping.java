package dev.millrace.api.frame;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spelling.Names;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maps a record class to rows and back. A component is a column of the same name; in reading,
 * {@code customerId} also finds {@code customer_id}. Enums are text, nested records are structs,
 * and a {@code BigDecimal} takes its type from {@link Digits}. A value that would change is an
 * error.
 */
public final class RecordMapping<R extends Record> {
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> accessors =
              Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
          accessors.forEach(accessor -> accessor.setAccessible(true));
          return accessors;
        }
      };

  private final Class<R> type;
  private @Nullable Schema schema;

  private RecordMapping(Class<R> type) {
    this.type = type;
  }

  public static <R extends Record> RecordMapping<R> of(Class<R> type) {
    return new RecordMapping<>(type);
  }

  /** The columns that {@link #toRow} fills. */
  public Schema schema() {
    if (schema == null) {
      schema = new Schema(((Type.Struct) JavaTypes.of(type)).fields());
    }
    return schema;
  }

  /** The record's values, as {@link Type} lists them. */
  public List<@Nullable Object> toRow(R record) {
    List<@Nullable Object> row = components(record);
    for (int i = 0; i < row.size(); i++) {
      Field field = schema().field(i);
      try {
        row.set(i, JavaValues.write(row.get(i), field.type()));
      } catch (DataException e) {
        throw new DataException(
            e.kind(), type.getSimpleName() + "." + field.name() + ": " + e.getMessage(), e);
      }
    }
    return row;
  }

  /**
   * Makes records from rows of {@code columns}. Fails at once if a component has no fitting column.
   */
  public Function<List<?>, R> reader(Schema columns) {
    List<Function<List<?>, @Nullable Object>> parts = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      int position = position(columns, component.getName());
      UnaryOperator<@Nullable Object> reader =
          JavaValues.reader(
              columns.type(position),
              component.getGenericType(),
              "the column '" + columns.field(position).name() + "'");
      parts.add(row -> reader.apply(row.get(position)));
    }
    Constructor<R> constructor = constructor();
    return row -> {
      try {
        return constructor.newInstance(parts.stream().map(part -> part.apply(row)).toArray());
      } catch (ReflectiveOperationException e) {
        throw failed(type, e);
      }
    };
  }

  static List<@Nullable Object> components(Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Method accessor : ACCESSORS.get(record.getClass())) {
      try {
        values.add(accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw failed(record.getClass(), e);
      }
    }
    return values;
  }

  private int position(Schema columns, String component) {
    List<Integer> found = matching(columns, component, name -> name);
    if (found.isEmpty()) {
      found = matching(columns, component, name -> name.replaceAll("[_ ]", ""));
    }
    String wanted = type.getSimpleName() + "." + component;
    if (found.size() != 1) {
      throw new SchemaException(
          found.isEmpty()
              ? "no column for " + wanted + Names.hint(component, columns.names())
              : found.size() + " columns match " + wanted + "; drop or rename one");
    }
    return found.get(0);
  }

  private static List<Integer> matching(
      Schema columns, String component, UnaryOperator<String> simplify) {
    return IntStream.range(0, columns.size())
        .filter(
            i ->
                simplify.apply(columns.field(i).name()).equalsIgnoreCase(simplify.apply(component)))
        .boxed()
        .toList();
  }

  private Constructor<R> constructor() {
    try {
      Constructor<R> constructor =
          type.getDeclaredConstructor(
              Stream.of(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw failed(type, e);
    }
  }

  private static MillraceException failed(Class<?> type, ReflectiveOperationException e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    return new MillraceException(
        "the record " + type.getSimpleName() + " refused a row: " + cause, cause);
  }
}
