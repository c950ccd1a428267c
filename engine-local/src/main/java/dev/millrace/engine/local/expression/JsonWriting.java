package dev.millrace.engine.local.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as Spark's to_json does. */
final class JsonWriting {
  private static final JsonFactory JSON = new JsonFactory();
  private static final DateTimeFormatter TO_MILLISECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.US);

  private JsonWriting() {}

  /** The value at which the parser stands. Jackson escapes surrogate pairs when it writes bytes. */
  static String copy(JsonParser parser, boolean escapesPairs) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json =
        escapesPairs
            ? JSON.createGenerator(bytes)
            : JSON.createGenerator(new OutputStreamWriter(bytes, UTF_8))) {
      json.copyCurrentStructure(parser);
    }
    return bytes.toString(UTF_8);
  }

  static String write(Object value, Type type) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(value, type, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, Type type, JsonGenerator json)
      throws IOException {
    if (value == null) {
      json.writeNull();
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> json.writeBoolean((Boolean) value);
      case BYTE, SHORT, INT, LONG, DECIMAL -> json.writeNumber(value.toString());
      case FLOAT -> json.writeNumber((Float) value);
      case DOUBLE -> json.writeNumber((Double) value);
      case STRING, DATE, NULL -> json.writeString(value.toString());
      case BINARY -> json.writeBinary((byte[]) value);
      case TIMESTAMP -> json.writeString(TO_MILLISECONDS.format(Times.dateTime(value)) + "Z");
      case TIMESTAMP_NTZ -> json.writeString(TO_MILLISECONDS.format(Times.dateTime(value)));
      case ARRAY -> {
        json.writeStartArray();
        for (Object element : (List<?>) value) {
          write(element, ((Type.ArrayOf) type).element(), json);
        }
        json.writeEndArray();
      }
      case STRUCT -> {
        json.writeStartObject();
        Iterator<?> values = ((List<?>) value).iterator();
        for (Field field : ((Type.Struct) type).fields()) {
          Object part = values.next();
          if (part != null) {
            json.writeFieldName(field.name());
            write(part, field.type(), json);
          }
        }
        json.writeEndObject();
      }
      case MAP -> {
        json.writeStartObject();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          json.writeFieldName(entry.getKey().toString());
          write(entry.getValue(), ((Type.MapOf) type).value(), json);
        }
        json.writeEndObject();
      }
    }
  }
}
