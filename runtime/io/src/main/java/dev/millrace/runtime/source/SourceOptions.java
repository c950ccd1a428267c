package dev.millrace.runtime.source;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.secret.Secrets;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A source's checked options. Null leaves the matter to what the files show. */
record SourceOptions(
    @Nullable FileFormat format,
    @Nullable Character separator,
    @Nullable Boolean header,
    @Nullable Integer skipRows,
    @Nullable Boolean skipsTotals,
    @Nullable Boolean skipsRepeatedHeaders,
    @Nullable Boolean trim,
    List<String> nullValues,
    @Nullable String dateFormat,
    @Nullable String timestampFormat,
    DecimalMark decimalMark,
    String encoding,
    Schema schema,
    @Nullable String fileColumn,
    @Nullable Long version)
    implements Serializable {

  static SourceOptions of(String alias, SourceSpec spec, Secrets secrets) {
    Map<String, String> texts = new HashMap<>();
    spec.options()
        .forEach(
            (name, value) -> {
              String text = secrets.expand(String.valueOf(value));
              if (value instanceof String && !name.equals("password")) {
                OptionRules.problem(name, text)
                    .ifPresent(
                        problem -> {
                          throw new SourceException(alias, secrets.mask(problem));
                        });
              }
              texts.put(name, text);
            });
    Function<String, Optional<String>> option = name -> Optional.ofNullable(texts.get(name));
    Object nullValues = spec.options().getOrDefault("nullValues", List.of());
    return new SourceOptions(
        option.apply("format").flatMap(FileFormat::named).orElse(null),
        option
            .apply("separator")
            .map(text -> text.length() == 1 ? text.charAt(0) : '\t')
            .orElse(null),
        option.apply("header").map(Boolean::valueOf).orElse(null),
        option.apply("skipRows").map(Integer::valueOf).orElse(null),
        skips(texts.get("totalRows")),
        skips(texts.get("repeatedHeaders")),
        option.apply("trim").map(Boolean::valueOf).orElse(null),
        (nullValues instanceof List<?> words ? words : List.of(nullValues))
            .stream().map(String::valueOf).toList(),
        texts.get("dateFormat"),
        texts.get("timestampFormat"),
        option
            .apply("decimalMark")
            .map(text -> text.equals(",") ? DecimalMark.COMMA : DecimalMark.POINT)
            .orElse(DecimalMark.UNKNOWN),
        texts.getOrDefault("encoding", "UTF-8"),
        schema(spec.options().getOrDefault("schema", Map.of())),
        texts.get("fileColumn"),
        option.apply("version").map(Long::valueOf).orElse(null));
  }

  private static @Nullable Boolean skips(@Nullable String option) {
    return option == null ? null : option.equals("skip");
  }

  static Schema schema(Object option) {
    if (!(option instanceof Map<?, ?> columns)) {
      return Schema.parse(option.toString());
    }
    List<Field> fields = new ArrayList<>();
    columns.forEach(
        (name, type) ->
            fields.add(new Field(String.valueOf(name).strip(), Type.parse(String.valueOf(type)))));
    return new Schema(fields);
  }

  @Nullable Type declaredType(String column) {
    int index = schema.indexOf(column);
    return index < 0 ? null : schema.type(index);
  }

  /** Whether the characters are one of the words for null. */
  boolean isNullWord(char[] text, int from, int to) {
    for (int i = 0; i < nullValues.size(); i++) {
      if (Chars.equal(text, from, to, nullValues.get(i))) {
        return true;
      }
    }
    return false;
  }
}
