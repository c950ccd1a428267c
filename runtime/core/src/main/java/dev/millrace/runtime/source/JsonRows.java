package dev.millrace.runtime.source;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands the values of JSON records to their columns' readers. */
final class JsonRows extends JsonRecords {
  /** A column of the source, with the last record that had it. */
  private static final class Slot {
    final @Nullable ColumnReader reader;
    long record;

    Slot(@Nullable ColumnReader reader) {
      this.reader = reader;
    }
  }

  private final SourceOptions options;
  private final Map<String, Slot> slots = Column.byName();
  private final Map<String, Slot> slotsAsWritten = new HashMap<>();
  private final List<Slot> wanted = new ArrayList<>();
  private final Map<Column, ColumnReader> nestedReaders = new HashMap<>();
  private final IdentityHashMap<Type.Struct, Map<String, Integer>> fieldPositions =
      new IdentityHashMap<>();
  private long record;

  JsonRows(JsonLayout layout, long from, long to, Schema known, Map<String, ColumnReader> readers) {
    super(layout, from, to);
    options = layout.options();
    known.names().forEach(name -> slots.put(name, new Slot(readers.get(name))));
    readers.keySet().forEach(name -> wanted.add(requireNonNull(slots.get(name))));
  }

  @Override
  void readRecord() throws IOException {
    record++;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Slot slot = slotsAsWritten.computeIfAbsent(key, slots::get);
      if (slot == null) {
        throw unknownKey(key);
      } else if (slot.record == record) {
        throw repeatedKey(key);
      }
      slot.record = record;
      parser.nextToken();
      if (slot.reader == null) {
        parser.skipChildren();
      } else {
        read(slot.reader);
      }
    }
    for (Slot slot : wanted) {
      if (slot.record != record) {
        requireNonNull(slot.reader).addNull();
      }
    }
  }

  private void read(ColumnReader reader) throws IOException {
    JsonToken token = parser.currentToken();
    Type type = reader.column().type();
    if (token == JsonToken.VALUE_NULL) {
      reader.addNull();
    } else if (token.isScalarValue()) {
      char[] text = parser.getTextCharacters();
      int from = parser.getTextOffset();
      int to = from + parser.getTextLength();
      if (!(token.isNumeric()
          ? reader.addJsonNumber(text, from, to)
          : reader.addJsonText(text, from, to))) {
        throw problem(reader.misfit(parser.getText()));
      }
    } else if (token == JsonToken.START_ARRAY && type instanceof Type.ArrayOf array) {
      reader.addValue(elements(nested(reader, array.element())));
    } else if (token == JsonToken.START_OBJECT && type instanceof Type.Struct struct) {
      reader.addValue(fields(reader, struct));
    } else if (token == JsonToken.START_OBJECT && type instanceof Type.MapOf map) {
      reader.addValue(entries(nested(reader, map.key()), nested(reader, map.value())));
    } else {
      String json = asText();
      if (!type.equals(Type.STRING) || !reader.add(json)) {
        throw problem(reader.misfit(json));
      }
    }
  }

  private ColumnReader nested(ColumnReader outer, Type type) {
    Column column = outer.column();
    return nestedReaders.computeIfAbsent(
        new Column(column.name(), type, column.mark(), column.order()),
        inner -> new ColumnReader(inner, options));
  }

  private @Nullable Object value(ColumnReader reader) throws IOException {
    read(reader);
    return reader.take().get(0);
  }

  private List<@Nullable Object> elements(ColumnReader reader) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(value(reader));
    }
    return elements;
  }

  private List<@Nullable Object> fields(ColumnReader outer, Type.Struct struct) throws IOException {
    Map<String, Integer> positions = fieldPositions.computeIfAbsent(struct, JsonRows::positions);
    @Nullable Object[] values = new Object[struct.fields().size()];
    boolean[] seen = new boolean[values.length];
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Integer position = positions.get(key);
      if (position == null) {
        throw unknownKey(outer.column().name() + "." + key);
      } else if (seen[position]) {
        throw repeatedKey(key);
      }
      seen[position] = true;
      parser.nextToken();
      values[position] = value(nested(outer, struct.fields().get(position).type()));
    }
    return Arrays.asList(values);
  }

  private static Map<String, Integer> positions(Type.Struct struct) {
    Map<String, Integer> positions = Column.byName();
    for (int i = 0; i < struct.fields().size(); i++) {
      positions.put(struct.fields().get(i).name(), i);
    }
    return positions;
  }

  private Map<Object, @Nullable Object> entries(ColumnReader keys, ColumnReader values)
      throws IOException {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (String written = parser.nextFieldName();
        written != null;
        written = parser.nextFieldName()) {
      Object key = keys.add(written) ? keys.take().get(0) : null;
      if (key == null) {
        throw problem(keys.misfit(written));
      } else if (entries.containsKey(key)) {
        throw repeatedKey(written);
      }
      parser.nextToken();
      entries.put(key, value(values));
    }
    return entries;
  }

  /** The object or array that has just started, with its numbers as they are written. */
  private String asText() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.copyCurrentEvent(parser);
      while (!json.getOutputContext().inRoot()) {
        if (parser.nextToken().isNumeric()) {
          json.writeNumber(parser.getText());
        } else {
          json.copyCurrentEvent(parser);
        }
      }
    }
    return text.toString();
  }

  private SourceException unknownKey(String key) {
    return problem(
        "the key "
            + SourceException.quote(key)
            + " is not among the columns that earlier records or the option 'schema' gave. Add it to 'schema'.");
  }

  private SourceException repeatedKey(String key) {
    return problem(
        "an object has the key "
            + SourceException.quote(key)
            + " twice, and letter case does not tell columns apart.");
  }
}
