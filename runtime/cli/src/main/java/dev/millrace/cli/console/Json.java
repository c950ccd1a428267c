package dev.millrace.cli.console;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.api.frame.Schema;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes maps, collections, numbers, booleans and nulls as JSON. A duration is its seconds, and
 * anything else is its text.
 */
public final class Json {
  /** Escaping all above it keeps every control character away from a terminal. */
  private static final char LAST_PRINTABLE_ASCII = '~';

  private Json() {}

  /** An object of keys and values, given in turns. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** A schema as a list of names and types. */
  public static @Nullable Object schema(@Nullable Schema schema) {
    return schema == null
        ? null
        : schema.fields().stream()
            .map(field -> object("name", field.name(), "type", field.type()))
            .toList();
  }

  static String text(Object document, UnaryOperator<String> mask) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      write(json.setHighestNonEscapedChar(LAST_PRINTABLE_ASCII), document, mask);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value, UnaryOperator<String> mask)
      throws IOException {
    if (value == null || value instanceof Boolean || value instanceof Number) {
      json.writeObject(value);
    } else if (value instanceof Duration duration) {
      json.writeNumber(BigDecimal.valueOf(duration.toMillis(), 3));
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey().toString());
        write(json, entry.getValue(), mask);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item, mask);
      }
      json.writeEndArray();
    } else {
      json.writeString(mask.apply(value.toString()));
    }
  }
}
