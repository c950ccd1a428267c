package dev.millrace.runtime.plan;

import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.code.SourceLines;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that stops a pipeline from running, or deserves a warning.
 *
 * @param origin such as {@code Shop.java:31}
 * @param message what is wrong, and then the remedy
 */
public record Problem(@Nullable String origin, @Nullable String transform, String message) {
  public static Problem of(String message) {
    return new Problem(null, null, message);
  }

  public static Problem of(TransformDefinition transform, String message) {
    return new Problem(SourceLines.of(transform).orElse(null), transform.name(), message);
  }

  @Override
  public String toString() {
    String place =
        Stream.of(origin, transform).filter(Objects::nonNull).collect(Collectors.joining(" "));
    return place.isEmpty() ? message : place + ": " + message;
  }
}
