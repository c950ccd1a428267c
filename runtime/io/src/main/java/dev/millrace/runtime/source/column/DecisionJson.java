package dev.millrace.runtime.source.column;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The stored form of {@link ColumnDecisions}: an array of {@code [name, type, mark, order,
 * evidence]}, of which the last may be missing, and then {@code {name: [path..., key]}} for each
 * renamed key. Evidence is {@code [signs, whole digits, fraction digits, currencies, {fields},
 * element]}.
 */
public final class DecisionJson {
  private static final JsonFactory JSON = new JsonFactory();

  private DecisionJson() {}

  public static String write(ColumnDecisions decided) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartArray();
      for (Column column : decided.columns()) {
        json.writeStartArray();
        for (String part :
            List.of(
                column.name(),
                column.type().toString(),
                column.mark().name(),
                column.order().name())) {
          json.writeString(part);
        }
        Evidence evidence = decided.evidence().get(column.name());
        if (evidence != null) {
          write(evidence, json);
        }
        json.writeEndArray();
      }
      for (Map.Entry<List<String>, String> key : decided.renamedKeys().entrySet()) {
        json.writeStartObject();
        json.writeFieldName(key.getValue());
        json.writeArray(key.getKey().toArray(String[]::new), 0, key.getKey().size());
        json.writeEndObject();
      }
      json.writeEndArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(Evidence evidence, JsonGenerator json) throws IOException {
    json.writeStartArray();
    json.writeString(evidence.signs.stream().map(Sign::name).collect(Collectors.joining(" ")));
    json.writeNumber(evidence.wholeDigits);
    json.writeNumber(evidence.fractionDigits);
    json.writeString(evidence.currencies);
    json.writeStartObject();
    for (String name : evidence.fieldNames()) {
      json.writeFieldName(name);
      write(evidence.field(name), json);
    }
    json.writeEndObject();
    if (evidence.element != null) {
      write(evidence.element, json);
    }
    json.writeEndArray();
  }

  public static ColumnDecisions parse(String text) {
    ColumnDecisions decided =
        new ColumnDecisions(new ArrayList<>(), new HashMap<>(), new LinkedHashMap<>());
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.START_ARRAY) {
        Column column =
            new Column(
                json.nextTextValue(),
                Type.parse(json.nextTextValue()),
                DecimalMark.valueOf(json.nextTextValue()),
                DateOrder.valueOf(json.nextTextValue()),
                "");
        decided.columns().add(column);
        while (json.nextToken() == JsonToken.START_ARRAY) {
          decided.evidence().put(column.name(), read(json, new Evidence()));
        }
      }
      for (; json.currentToken() == JsonToken.START_OBJECT; json.nextToken()) {
        String name = json.nextFieldName();
        List<String> path = new ArrayList<>();
        json.nextToken();
        for (String part = json.nextTextValue(); part != null; part = json.nextTextValue()) {
          path.add(part);
        }
        decided.renamedKeys().put(path, name);
        json.nextToken();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return decided;
  }

  private static Evidence read(JsonParser json, Evidence evidence) throws IOException {
    Stream.of(json.nextTextValue().split(" ", -1))
        .filter(sign -> !sign.isEmpty())
        .map(Sign::valueOf)
        .forEach(evidence::add);
    evidence.addDigits(json.nextIntValue(0), json.nextIntValue(0));
    evidence.currencies = json.nextTextValue();
    json.nextToken();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      read(json, evidence.field(name));
    }
    while (json.nextToken() == JsonToken.START_ARRAY) {
      read(json, evidence.element());
    }
    return evidence;
  }
}
