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
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object for each row. */
final class JsonLines implements RowWriter {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .characterEscapes(new ControlEscapes())
          .build();

  private final Type rowType;
  private final JsonGenerator json;

  private JsonLines(Schema schema, JsonGenerator json) {
    this.rowType = new Type.Struct(schema.fields());
    this.json = json;
  }

  static RowWriter open(Schema schema, OutputStream out) throws IOException {
    UniqueNames.require(schema, Format.JSONL);
    return new JsonLines(schema, JSON.createGenerator(new OutputStreamWriter(out, UTF_8)));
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
  public void write(List<@Nullable Object> row) throws IOException {
    write(json, rowType, row);
    json.writeRaw('\n');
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
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Number number
        && (!type.kind().isFloating() || Double.isFinite(number.doubleValue()))) {
      json.writeNumber(ValueText.of(type, value));
    } else {
      json.writeString(ValueText.of(type, value));
    }
  }

  @Override
  public void finish() throws IOException {
    json.flush();
  }

  /** JSON itself lets some control characters through, on which a terminal would act. */
  private static final class ControlEscapes extends CharacterEscapes {
    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[0x7f] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return TerminalText.isControl(character)
          ? new SerializedString(TerminalText.escape(character))
          : null;
    }
  }
}
