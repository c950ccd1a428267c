package dev.millrace.api;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.spelling.Durations;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a transform.
 *
 * @param type {@code String}, {@code int}, {@code long}, {@code double}, {@code boolean}, {@code
 *     BigDecimal}, {@code LocalDate}, {@code LocalDateTime}, {@code Instant}, {@code Duration} or
 *     an enum; a primitive type is kept as its box
 * @param defaultValue null when the parameter must be given
 */
public record ParamSpec(String name, Class<?> type, @Nullable String defaultValue) {
  public ParamSpec {
    type = boxed(type);
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  /** As {@link Class#cast}, which would refuse an {@code Integer} for {@code int.class}. */
  @SuppressWarnings("unchecked") // A primitive's class is typed by its box.
  public static <T> T cast(Object value, Class<T> type) {
    return (T) boxed(type).cast(value);
  }

  /** The value that the text stands for, or a {@link MillraceException} that shows the form. */
  public Object parse(String text) {
    if (type == String.class) {
      return text;
    }
    Form form = form();
    try {
      return form.reader.apply(text.strip());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new MillraceException(
          "parameter '%s' must be %s, but is '%s'".formatted(name, form.description, text), e);
    }
  }

  /** What is wrong with the type or the default. */
  Optional<String> problem() {
    try {
      if (defaultValue != null) {
        parse(defaultValue);
      } else if (type != String.class) {
        requireNonNull(form());
      }
      return Optional.empty();
    } catch (MillraceException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private record Form(String description, Function<String, Object> reader) {}

  private Form form() {
    if (type.isEnum()) {
      return oneOf(List.of(type.getEnumConstants()));
    }
    return switch (type.getName()) {
      case "java.lang.Boolean" -> oneOf(List.of(true, false));
      case "java.lang.Integer" -> new Form("a whole number that fits an int", Integer::valueOf);
      case "java.lang.Long" -> new Form("a whole number", Long::valueOf);
      case "java.lang.Double" ->
          new Form("a number such as 1.5", text -> new BigDecimal(text).doubleValue());
      case "java.math.BigDecimal" -> new Form("a number such as 1.5", BigDecimal::new);
      case "java.time.LocalDate" -> new Form("a date such as 2024-01-31", LocalDate::parse);
      case "java.time.LocalDateTime" ->
          new Form("a date and time such as 2024-01-31T09:30", LocalDateTime::parse);
      case "java.time.Instant" ->
          new Form("an instant such as 2024-01-31T09:30:00Z", Instant::parse);
      case "java.time.Duration" -> new Form(Durations.FORM, Durations::parse);
      default ->
          throw new MillraceException(
              "parameter '%s' cannot be a %s. Use String, int, long, double, boolean, BigDecimal,"
                      .formatted(name, type.getSimpleName())
                  + " LocalDate, LocalDateTime, Instant, Duration or an enum.");
    };
  }

  private static Form oneOf(List<?> values) {
    Map<String, Object> byName = new LinkedHashMap<>();
    values.forEach(
        value ->
            byName.put(
                value instanceof Enum<?> constant ? constant.name() : value.toString(), value));
    return new Form(
        "one of " + String.join(", ", byName.keySet()),
        text ->
            byName.keySet().stream()
                .filter(byName.containsKey(text) ? text::equals : text::equalsIgnoreCase)
                .findFirst()
                .map(byName::get)
                .orElseThrow(IllegalArgumentException::new));
  }
}
