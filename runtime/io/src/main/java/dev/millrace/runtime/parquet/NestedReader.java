package dev.millrace.runtime.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Reads an array, struct or map column, whose records parquet-java assembles. */
final class NestedReader implements ColumnReader {
  /** Gives the Java value of a field of a record. */
  private interface FieldValue {
    @Nullable Object in(Group parent);
  }

  /** Gives the Java value of one occurrence of a field. */
  private interface Occurrence {
    @Nullable Object in(Group parent, int occurrence);
  }

  private final Type type;
  private final LegacyCalendar calendar;
  private final FieldValue value;
  private final RecordReader<Group> records;

  NestedReader(
      org.apache.parquet.schema.Type stored,
      StoredField field,
      LegacyCalendar calendar,
      PageReadStore pages) {
    MessageType message = new MessageType("row", stored);
    this.type = field.type();
    this.calendar = calendar;
    this.records =
        new ColumnIOFactory()
            .getColumnIO(message)
            .getRecordReader(pages, new GroupRecordConverter(message));
    this.value = field(message, 0, field);
  }

  @Override
  public Vector read(int rows) {
    @Nullable Object[] values = new Object[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = value.in(records.read());
    }
    return new ObjectVector(type, rows, values);
  }

  private FieldValue field(GroupType group, int index, StoredField wanted) {
    if (index < 0) {
      return parent -> null;
    }
    var stored = group.getType(index);
    if (!stored.isRepetition(Repetition.REPEATED)) {
      Occurrence only = occurrence(group, index, wanted);
      return parent -> parent.getFieldRepetitionCount(index) == 0 ? null : only.in(parent, 0);
    }
    if (wanted.type().kind() != Type.Kind.ARRAY) {
      throw StoredTypes.mismatch(stored, wanted.type());
    }
    return all(index, occurrence(group, index, wanted.children().get(0)));
  }

  private Occurrence occurrence(GroupType group, int index, StoredField wanted) {
    var stored = group.getType(index);
    if (stored instanceof PrimitiveType primitive) {
      UnaryOperator<Vector> conversion = Conversions.of(primitive, wanted, calendar);
      return (parent, at) ->
          conversion
              .apply(PhysicalValues.of(primitive, physical(primitive, parent, index, at)))
              .get(0);
    }
    GroupType inner = stored.asGroupType();
    Type.Kind kind =
        StoredTypes.isList(inner)
            ? Type.Kind.ARRAY
            : StoredTypes.isMap(inner) ? Type.Kind.MAP : Type.Kind.STRUCT;
    if (kind != wanted.type().kind()) {
      throw StoredTypes.mismatch(stored, wanted.type());
    }
    FieldValue whole =
        switch (kind) {
          case ARRAY -> list(inner, wanted.children().get(0));
          case MAP -> map(inner.getType(0).asGroupType(), wanted.children());
          default -> struct(inner, wanted.children());
        };
    return (parent, at) -> whole.in(parent.getGroup(index, at));
  }

  private FieldValue list(GroupType list, StoredField element) {
    if (StoredTypes.isOwnElement(list)) {
      return all(0, occurrence(list, 0, element));
    }
    FieldValue wrapped = field(list.getType(0).asGroupType(), 0, element);
    return all(0, (parent, at) -> wrapped.in(parent.getGroup(0, at)));
  }

  private FieldValue map(GroupType entry, List<StoredField> wanted) {
    FieldValue keys = field(entry, 0, wanted.get(0));
    FieldValue values = field(entry, 1, wanted.get(1));
    return parent -> {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int at = 0; at < parent.getFieldRepetitionCount(0); at++) {
        Group pair = parent.getGroup(0, at);
        map.put(requireNonNull(keys.in(pair), "a map has a null key"), values.in(pair));
      }
      return map;
    };
  }

  private FieldValue struct(GroupType struct, List<StoredField> wanted) {
    List<FieldValue> fields =
        wanted.stream().map(child -> field(struct, child.indexIn(struct), child)).toList();
    return parent -> {
      List<@Nullable Object> values = new ArrayList<>(fields.size());
      for (FieldValue field : fields) {
        values.add(field.in(parent));
      }
      return values;
    };
  }

  private static FieldValue all(int index, Occurrence element) {
    return parent -> {
      int count = parent.getFieldRepetitionCount(index);
      List<@Nullable Object> elements = new ArrayList<>(count);
      for (int at = 0; at < count; at++) {
        elements.add(element.in(parent, at));
      }
      return elements;
    };
  }

  private static Object physical(PrimitiveType stored, Group parent, int index, int at) {
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN -> parent.getBoolean(index, at);
      case INT32 -> parent.getInteger(index, at);
      case INT64 -> parent.getLong(index, at);
      case FLOAT -> parent.getFloat(index, at);
      case DOUBLE -> parent.getDouble(index, at);
      case INT96 -> parent.getInt96(index, at);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> parent.getBinary(index, at);
    };
  }
}
