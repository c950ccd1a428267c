package dev.millrace.runtime.delta;

import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value in the log's JSON. One that is missing, or of another kind than asked for, is empty. */
record LogJson(@Nullable Object value) {
  static final LogJson MISSING = new LogJson(null);

  static LogJson parse(String json) throws IOException {
    return new LogJson(StoredJson.parse(json));
  }

  boolean isPresent() {
    return value != null;
  }

  LogJson get(String name) {
    return value instanceof Map<?, ?> fields ? new LogJson(fields.get(name)) : MISSING;
  }

  @Nullable String textOrNull() {
    return value == null ? null : value.toString();
  }

  String text() {
    return Objects.toString(value, "");
  }

  long number(long otherwise) {
    return value instanceof Long number ? number : otherwise;
  }

  List<LogJson> elements() {
    return value instanceof List<?> list ? list.stream().map(LogJson::new).toList() : List.of();
  }

  List<String> texts() {
    return elements().stream().map(LogJson::text).toList();
  }

  Map<String, @Nullable String> textsByName() {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> fields) {
      fields.forEach((name, text) -> texts.put(name.toString(), new LogJson(text).textOrNull()));
    }
    return texts;
  }
}
