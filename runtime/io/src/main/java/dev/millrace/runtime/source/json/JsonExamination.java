package dev.millrace.runtime.source.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.column.Sign;
import dev.millrace.runtime.source.text.KeyClash;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Notes what the keys of a JSON file's records hold. */
final class JsonExamination extends JsonRecords {
  private final Evidence columns = new Evidence();
  private final Examiner examiner;
  private final Map<String, Type> declared = Column.byName();
  private final Map<List<String>, String> renamedKeys;
  private final Set<KeyClash> clashes = new LinkedHashSet<>();

  /** The names of the fields above the current value. */
  private final List<String> above = new ArrayList<>();

  private int keys;

  JsonExamination(JsonLayout layout) {
    super(layout, 0, layout.file().size());
    examiner = new Examiner(layout.options());
    renamedKeys = layout.renamedKeys();
    layout.options().schema().fields().forEach(field -> declared.put(field.name(), field.type()));
  }

  Evidence columns() {
    return columns;
  }

  Set<KeyClash> clashes() {
    return clashes;
  }

  @Override
  void readRecord() throws IOException {
    above.clear();
    examineFields(columns);
  }

  private void examineFields(Evidence object) throws IOException {
    List<String> names = new ArrayList<>();
    boolean isRespelt = false;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      String name =
          renamedKeys.isEmpty()
              ? key
              : renamedKeys.getOrDefault(new KeyClash(path(), key).id(), key);
      Evidence field = field(object, name);
      limitLength(names.size());
      names.add(name);
      isRespelt |= !name.equals(field.name());
      if (parser.nextToken().isStructStart() && above.isEmpty() && declared.containsKey(name)) {
        parser.skipChildren();
      } else {
        above.add(name);
        examine(field);
        above.remove(above.size() - 1);
      }
    }
    if (isRespelt) {
      findClashes(names);
    }
  }

  private void findClashes(List<String> names) {
    Map<String, String> first = Column.byName();
    for (String name : names) {
      String other = first.putIfAbsent(name, name);
      if (other != null && !other.equals(name)) {
        clashes.addAll(List.of(new KeyClash(path(), other), new KeyClash(path(), name)));
      }
    }
  }

  private List<String> path() {
    return above.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  private Evidence field(Evidence object, String key) {
    int before = object.fieldNames().size();
    Evidence field = object.field(key);
    keys += object.fieldNames().size() - before;
    if (keys > Limits.COLUMNS) {
      throw new MalformedRow(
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
      examineFields(evidence);
    } else if (token == JsonToken.START_ARRAY) {
      evidence.add(Sign.ARRAY);
      for (int count = 0; parser.nextToken() != JsonToken.END_ARRAY; count++) {
        limitLength(count);
        examine(evidence.element());
      }
    } else if (token.isBoolean()) {
      evidence.add(Sign.BOOLEAN);
    } else if (token != JsonToken.VALUE_NULL && !examiner.isSettled(evidence)) {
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
