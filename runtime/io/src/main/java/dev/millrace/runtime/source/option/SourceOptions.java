package dev.millrace.runtime.source.option;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A source's checked options. Null leaves the matter to what the files show. */
public record SourceOptions(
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
    boolean allowsEmpty,
    @Nullable Long version)
    implements Serializable {

  /** From options that have been checked, and whose secrets have been filled in. */
  public static SourceOptions of(Map<String, Object> given) {
    Function<String, Optional<String>> option =
        name -> Optional.ofNullable(given.get(name)).map(String::valueOf);
    Object nullValues = given.getOrDefault("nullValues", List.of());
    return new SourceOptions(
        option.apply("format").flatMap(FileFormat::named).orElse(null),
        option
            .apply("separator")
            .map(text -> text.length() == 1 ? text.charAt(0) : '\t')
            .orElse(null),
        option.apply("header").map(Boolean::valueOf).orElse(null),
        option.apply("skipRows").map(Integer::valueOf).orElse(null),
        option.apply("totalRows").map("skip"::equals).orElse(null),
        option.apply("repeatedHeaders").map("skip"::equals).orElse(null),
        option.apply("trim").map(Boolean::valueOf).orElse(null),
        (nullValues instanceof List<?> words ? words : List.of(nullValues))
            .stream().map(String::valueOf).toList(),
        option.apply("dateFormat").orElse(null),
        option.apply("timestampFormat").orElse(null),
        option
            .apply("decimalMark")
            .map(text -> text.equals(",") ? DecimalMark.COMMA : DecimalMark.POINT)
            .orElse(DecimalMark.UNKNOWN),
        option.apply("encoding").orElse("UTF-8"),
        schema(given.getOrDefault("schema", Map.of())),
        option.apply("fileColumn").orElse(null),
        option.apply("allowEmpty").map(Boolean::valueOf).orElse(false),
        option.apply("version").map(Long::valueOf).orElse(null));
  }

  public static Schema schema(Object option) {
    if (!(option instanceof Map<?, ?> columns)) {
      return Schema.parse(option.toString());
    }
    List<Field> fields = new ArrayList<>();
    columns.forEach(
        (name, type) ->
            fields.add(new Field(String.valueOf(name).strip(), Type.parse(String.valueOf(type)))));
    return new Schema(fields);
  }

  public @Nullable Type declaredType(String column) {
    int index = schema.indexOf(column);
    return index < 0 ? null : schema.type(index);
  }

  /** Whether the characters are one of the words for null. */
  public boolean isNullWord(char[] text, int from, int to) {
    for (int i = 0; i < nullValues.size(); i++) {
      if (Chars.equal(text, from, to, nullValues.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** The order that the source's own patterns imply, for values that they do not match exactly. */
  public DateOrder dateOrder() {
    String pattern = dateFormat != null ? dateFormat : Objects.toString(timestampFormat, "");
    return pattern.startsWith("d")
        ? DateOrder.DAY_FIRST
        : pattern.startsWith("M") ? DateOrder.MONTH_FIRST : DateOrder.UNKNOWN;
  }
}
