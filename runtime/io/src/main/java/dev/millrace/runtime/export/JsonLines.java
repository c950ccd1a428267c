package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object for each row. */
final class JsonLines extends Lines {
  private static final int[] ASCII_ESCAPES = asciiEscapes();
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().characterEscapes(new ControlEscapes()).build();

  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final byte[][] before;

  private JsonLines(Schema schema, OutputStream out) {
    super(schema, out, true);
    before = new byte[schema.size() + 1][];
    for (int column = 0; column < schema.size(); column++) {
      String key = toJson(Type.STRING, schema.field(column).name());
      before[column] = ((column == 0 ? "{" : ",") + key + ":").getBytes(UTF_8);
    }
    before[schema.size()] = (schema.size() == 0 ? "{}\n" : "}\n").getBytes(UTF_8);
  }

  private static int[] asciiEscapes() {
    int[] codes = CharacterEscapes.standardAsciiEscapesForJSON();
    codes[0x7f] = CharacterEscapes.ESCAPE_STANDARD;
    return codes;
  }

  static BatchWriter open(Schema schema, OutputStream out) {
    UniqueNames.require(schema, Format.JSONL);
    return new JsonLines(schema, out);
  }

  static String toJson(Type type, Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(json, type, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  @Override
  void addBefore(TextBuffer line, int column) {
    line.add(before[column]);
  }

  @Override
  boolean addPlainText(TextBuffer line, int column, byte[] text, int from, int to) {
    int escaped = 0;
    for (int at = from; at < to; at++) {
      // The sign marks the bytes beyond ASCII.
      escaped |= ASCII_ESCAPES[text[at] & 0x7f] | (text[at] >> 7);
    }
    if (escaped == 0) {
      line.add('"');
      line.add(text, from, to);
      line.add('"');
    }
    return escaped == 0;
  }

  @Override
  void addValue(TextBuffer line, int column, @Nullable Object value) {
    Type type = schema.type(column);
    if (value == null) {
      line.add(NULL);
    } else if (value instanceof String text && !needsEscapes(text)) {
      line.add('"');
      line.add(text);
      line.add('"');
    } else {
      line.add(isBare(type, value) ? ValueText.of(type, value) : toJson(type, value));
    }
  }

  private static boolean needsEscapes(String text) {
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character < ASCII_ESCAPES.length
          ? ASCII_ESCAPES[character] != 0
          : TerminalText.isControl(character)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBare(Type type, Object value) {
    return value instanceof Boolean
        || (value instanceof Number number
            && (!type.kind().isFloating() || Double.isFinite(number.doubleValue())));
  }

  private static void write(JsonGenerator json, Type type, @Nullable Object value)
      throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (type instanceof Type.Struct struct) {
      json.writeStartObject();
      for (int i = 0; i < struct.fields().size(); i++) {
        json.writeFieldName(struct.fields().get(i).name());
        write(json, struct.fields().get(i).type(), ((List<?>) value).get(i));
      }
      json.writeEndObject();
    } else if (type instanceof Type.MapOf map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(ValueText.of(map.key(), entry.getKey()));
        write(json, map.value(), entry.getValue());
      }
      json.writeEndObject();
    } else if (type instanceof Type.ArrayOf array) {
      json.writeStartArray();
      for (Object element : (List<?>) value) {
        write(json, array.element(), element);
      }
      json.writeEndArray();
    } else if (isBare(type, value)) {
      json.writeRawValue(ValueText.of(type, value));
    } else {
      json.writeString(ValueText.of(type, value));
    }
  }

  /** JSON itself lets some control characters through, on which a terminal would act. */
  private static final class ControlEscapes extends CharacterEscapes {
    @Override
    public int[] getEscapeCodesForAscii() {
      return ASCII_ESCAPES;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return TerminalText.isControl(character)
          ? new SerializedString(TerminalText.escape(character))
          : null;
    }
  }
}
