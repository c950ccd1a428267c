package dev.millrace.runtime.source.option;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.io.Serializable;
import java.time.Duration;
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
    @Nullable Character quote,
    @Nullable Character escape,
    @Nullable Boolean header,
    @Nullable Integer skipRows,
    @Nullable Integer footerRows,
    boolean padsShortRows,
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
    @Nullable String sheet,
    boolean allowsEmpty,
    Duration settleTime,
    @Nullable Double maxBadShare,
    int maxFiles,
    @Nullable Long version)
    implements Serializable {

  /** The quote or escape character of a file that has none. No text holds this code. */
  public static final char NONE = '\uffff';

  private static final long SETTLE_SECONDS = 5;
  private static final double MAX_BAD_SHARE = 0.25;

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
        option.apply("quote").map(SourceOptions::character).orElse(null),
        option.apply("escape").map(SourceOptions::character).orElse(null),
        option.apply("header").map(Boolean::valueOf).orElse(null),
        option.apply("skipRows").map(Integer::valueOf).orElse(null),
        option.apply("footerRows").map(Integer::valueOf).orElse(null),
        option.apply("shortRows").isPresent(),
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
        option.apply("sheet").orElse(null),
        option.apply("allowEmpty").map(Boolean::valueOf).orElse(false),
        Duration.ofSeconds(option.apply("settleSeconds").map(Long::valueOf).orElse(SETTLE_SECONDS)),
        given.get("badRows") instanceof Map<?, ?> badRows ? maxBadShare(badRows) : null,
        option.apply("maxFiles").map(Integer::valueOf).orElse(Integer.MAX_VALUE),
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

  private static char character(String option) {
    return option.equals("none") ? NONE : option.charAt(0);
  }

  private static Double maxBadShare(Map<?, ?> badRows) {
    Object share = badRows.get("maxShare");
    return share == null ? MAX_BAD_SHARE : Double.parseDouble(share.toString());
  }

  /** Whether a row that cannot be read is set aside, and is no error. */
  public boolean setsBadRowsAside() {
    return maxBadShare != null;
  }
}
