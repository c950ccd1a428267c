package dev.millrace.runtime.source.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Evidence.Sign;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.util.Map;

/** Notes what the keys of a JSON file's records hold. */
final class JsonExamination extends JsonRecords {
  private final Evidence columns = new Evidence();
  private final Examiner examiner;
  private final Map<String, Type> declared = Column.byName();
  private int keys;

  JsonExamination(JsonLayout layout) {
    super(layout, 0, layout.file().size());
    examiner = new Examiner(layout.options());
    layout.options().schema().fields().forEach(field -> declared.put(field.name(), field.type()));
  }

  Evidence columns() {
    return columns;
  }

  @Override
  void readRecord() throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Evidence column = field(columns, key);
      if (parser.nextToken().isStructStart() && declared.containsKey(key)) {
        parser.skipChildren();
      } else {
        examine(column);
      }
    }
  }

  private Evidence field(Evidence object, String key) {
    int before = object.fieldNames().size();
    Evidence field = object.field(key);
    keys += object.fieldNames().size() - before;
    if (keys > Limits.COLUMNS) {
      throw problem(
          "the records have more than the limit of "
              + Limits.COLUMNS
              + " different keys. Where keys are data, give the column a map type in the option 'schema'.");
    }
    return field;
  }

  private void examine(Evidence evidence) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      evidence.add(Sign.OBJECT);
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        examine(field(evidence, key));
      }
    } else if (token == JsonToken.START_ARRAY) {
      evidence.add(Sign.ARRAY);
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        examine(evidence.element());
      }
    } else if (token.isBoolean()) {
      evidence.add(Sign.BOOLEAN);
    } else if (token != JsonToken.VALUE_NULL && !evidence.has(Sign.TEXT)) {
      char[] text = parser.getTextCharacters();
      int from = parser.getTextOffset();
      if (token.isNumeric()) {
        examiner.jsonNumber(evidence, text, from, from + parser.getTextLength());
      } else {
        examiner.string(evidence, text, from, from + parser.getTextLength(), line());
      }
    }
  }
}
