package dev.millrace.runtime.source.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.MalformedRow;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands the values of JSON records to their columns' readers. */
final class JsonRows extends JsonRecords {
  /** A column, or a part of a nested one. A column that is not wanted has no reader. */
  private static final class Slot {
    final @Nullable ColumnReader reader;
    final List<Slot> parts = new ArrayList<>();
    final JsonKeys keys;

    /** The last object that had this key. */
    long object;

    Slot(@Nullable ColumnReader reader, JsonKeys keys) {
      this.reader = reader;
      this.keys = keys;
    }

    ColumnReader reader() {
      return requireNonNull(reader);
    }
  }

  private final SourceOptions options;
  private final Map<List<String>, String> renamedKeys;
  private final Slot row;
  private final List<Slot> wanted = new ArrayList<>();
  private long objects;

  JsonRows(JsonLayout layout, long from, long to, Schema known, Map<String, ColumnReader> readers) {
    super(layout, from, to);
    options = layout.options();
    renamedKeys = layout.renamedKeys();
    row = new Slot(null, new JsonKeys(known.names(), List.of(), renamedKeys));
    for (String name : known.names()) {
      ColumnReader reader = readers.get(name);
      Slot slot =
          reader == null ? new Slot(null, row.keys) : slot(reader, JsonKeys.below(List.of(), name));
      row.parts.add(slot);
      if (reader != null) {
        wanted.add(slot);
      }
    }
  }

  private Slot slot(ColumnReader reader, List<String> path) {
    Column column = reader.column();
    List<String> keys = new ArrayList<>();
    List<Type> parts = new ArrayList<>();
    if (column.type() instanceof Type.Struct struct) {
      for (Field field : struct.fields()) {
        keys.add(field.name());
        parts.add(field.type());
      }
    } else if (column.type() instanceof Type.ArrayOf array) {
      parts.add(array.element());
    } else if (column.type() instanceof Type.MapOf map) {
      parts.addAll(List.of(map.key(), map.value()));
    }
    Slot slot = new Slot(reader, new JsonKeys(keys, path, renamedKeys));
    for (int part = 0; part < parts.size(); part++) {
      slot.parts.add(
          slot(
              new ColumnReader(column.as(parts.get(part)), options),
              keys.isEmpty() ? path : JsonKeys.below(path, keys.get(part))));
    }
    return slot;
  }

  @Override
  void readRecord() throws IOException {
    long object = ++objects;
    int count = 0;
    for (int key = row.keys.next(parser, 0);
        key != JsonKeys.END;
        key = row.keys.next(parser, ++count)) {
      Slot slot = enter(row, object, key);
      if (slot.reader == null) {
        parser.skipChildren();
      } else {
        read(slot);
      }
    }
    for (int i = 0; count < row.parts.size() && i < wanted.size(); i++) {
      if (wanted.get(i).object != object) {
        wanted.get(i).reader().addNull();
      }
    }
  }

  /** Moves on to the value of the key at a position among its owner's parts. */
  private Slot enter(Slot owner, long object, int position) throws IOException {
    if (position == JsonKeys.UNKNOWN) {
      String key = parser.currentName();
      throw unknownKey(owner.reader == null ? key : owner.reader.column().name() + "." + key);
    }
    Slot part = owner.parts.get(position);
    if (part.object == object) {
      throw repeatedKey(parser.currentName());
    }
    part.object = object;
    parser.nextToken();
    return part;
  }

  private void read(Slot slot) throws IOException {
    ColumnReader reader = slot.reader();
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
        throw new MalformedRow(reader.misfit(parser.getText()));
      }
    } else if (opens(token, type)) {
      reader.addValue(nested(slot));
    } else {
      String json = asText();
      if (!type.equals(Type.STRING) || !reader.add(json)) {
        throw new MalformedRow(reader.misfit(json));
      }
    }
  }

  private static boolean opens(JsonToken token, Type type) {
    return type instanceof Type.ArrayOf
        ? token == JsonToken.START_ARRAY
        : token == JsonToken.START_OBJECT && type.kind().isNested();
  }

  private @Nullable Object value(Slot slot) throws IOException {
    if (opens(parser.currentToken(), slot.reader().column().type())) {
      return nested(slot);
    }
    read(slot);
    return last(slot.reader());
  }

  /** A bad row may have left a value before it. */
  private static @Nullable Object last(ColumnReader reader) {
    Vector values = reader.take();
    return values.get(values.size() - 1);
  }

  private Object nested(Slot slot) throws IOException {
    return switch (slot.reader().column().type().kind()) {
      case ARRAY -> elements(slot.parts.get(0));
      case STRUCT -> fields(slot);
      default -> entries(slot.parts.get(0).reader(), slot.parts.get(1));
    };
  }

  private List<@Nullable Object> elements(Slot element) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      limitLength(elements.size());
      elements.add(value(element));
    }
    return elements;
  }

  private List<@Nullable Object> fields(Slot struct) throws IOException {
    @Nullable Object[] values = new Object[struct.parts.size()];
    long object = ++objects;
    int count = 0;
    for (int key = struct.keys.next(parser, 0);
        key != JsonKeys.END;
        key = struct.keys.next(parser, ++count)) {
      values[key] = value(enter(struct, object, key));
    }
    return Arrays.asList(values);
  }

  private Map<Object, @Nullable Object> entries(ColumnReader keys, Slot values) throws IOException {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (String written = parser.nextFieldName();
        written != null;
        written = parser.nextFieldName()) {
      Object key = keys.add(written) ? last(keys) : null;
      if (key == null) {
        throw new MalformedRow(keys.misfit(written));
      } else if (entries.containsKey(key)) {
        throw repeatedKey(written);
      }
      parser.nextToken();
      limitLength(entries.size());
      entries.put(key, value(values));
    }
    return entries;
  }

  /** The object or array that has just started, with its numbers as they are written. */
  private String asText() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.copyCurrentEvent(parser);
      for (int tokens = 0; !json.getOutputContext().inRoot(); tokens++) {
        limitLength(tokens);
        if (parser.nextToken().isNumeric()) {
          json.writeNumber(parser.getText());
        } else {
          json.copyCurrentEvent(parser);
        }
      }
    }
    return text.toString();
  }

  private MalformedRow unknownKey(String key) {
    return new MalformedRow(
        "the key "
            + SourceException.quote(key)
            + " is not among the columns that earlier records or the option 'schema' gave. Add it to 'schema'.");
  }

  private MalformedRow repeatedKey(String key) {
    return new MalformedRow("an object has the key " + SourceException.quote(key) + " twice.");
  }
}
