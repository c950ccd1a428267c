package dev.millrace.engine.local.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON text as Spark's from_json does: what does not fit its type is null, and the rest is
 * kept.
 */
final class JsonReading {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private static final Object UNFIT = new Object();

  private final JsonParser parser;

  private JsonReading(JsonParser parser) {
    this.parser = parser;
  }

  static @Nullable Object read(String text, Type type) {
    try (JsonParser parser = JSON.createParser(text)) {
      return parser.nextToken() == null ? null : new JsonReading(parser).root(type);
    } catch (IOException | Rejection unreadable) {
      return type instanceof Type.Struct struct
          ? Collections.nCopies(struct.fields().size(), null)
          : null;
    }
  }

  private @Nullable Object root(Type type) throws IOException {
    Object value =
        type instanceof Type.ArrayOf array
                && array.element() instanceof Type.Struct
                && parser.hasToken(JsonToken.START_OBJECT)
            ? Collections.singletonList(value(array.element()))
            : value(type);
    if (value == null) {
      throw Rejection.notA(type);
    }
    return value;
  }

  private @Nullable Object value(Type type) throws IOException {
    if (parser.hasToken(JsonToken.FIELD_NAME)) {
      parser.nextToken();
    }
    if (!parser.hasCurrentToken() || parser.hasToken(JsonToken.VALUE_NULL)) {
      return null;
    }
    if (type instanceof Type.Struct struct && parser.hasToken(JsonToken.START_OBJECT)) {
      return struct(struct);
    }
    if (type instanceof Type.MapOf map && parser.hasToken(JsonToken.START_OBJECT)) {
      return map(map);
    }
    if (type instanceof Type.ArrayOf array && parser.hasToken(JsonToken.START_ARRAY)) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (nextBefore(JsonToken.END_ARRAY)) {
        elements.add(value(array.element()));
      }
      return Collections.unmodifiableList(elements);
    }
    if (type.equals(Type.STRING) && !parser.hasToken(JsonToken.VALUE_STRING)) {
      return JsonWriting.copy(parser, true);
    }
    return JsonScalars.read(parser, type);
  }

  private Object struct(Type.Struct type) throws IOException {
    List<String> names = new Schema(type.fields()).names();
    @Nullable Object[] values = new Object[names.size()];
    while (nextBefore(JsonToken.END_OBJECT)) {
      int field = parser.currentName() == null ? -1 : names.lastIndexOf(parser.currentName());
      if (field < 0) {
        parser.skipChildren();
      } else {
        values[field] = valueOr(values[field], type.fields().get(field).type());
      }
    }
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  private Object map(Type.MapOf type) throws IOException {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    boolean fits = true;
    while (nextBefore(JsonToken.END_OBJECT)) {
      String key = parser.currentName();
      Object value = valueOr(UNFIT, type.value());
      fits &= !UNFIT.equals(value);
      entries.put(key, value);
    }
    if (!fits) {
      throw Rejection.notA(type);
    }
    return Collections.unmodifiableMap(entries);
  }

  private @Nullable Object valueOr(@Nullable Object fallback, Type type) throws IOException {
    try {
      return value(type);
    } catch (IOException | Rejection unfit) {
      parser.skipChildren();
      return fallback;
    }
  }

  private boolean nextBefore(JsonToken end) throws IOException {
    return parser.nextToken() != null && !parser.hasToken(end);
  }
}
