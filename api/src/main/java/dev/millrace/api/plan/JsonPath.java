package dev.millrace.api.plan;

import dev.millrace.api.frame.SchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The path of {@code GET_JSON_OBJECT}, such as {@code $.items[0]['unit price']} or {@code
 * $.items[*].id}.
 */
public record JsonPath(List<Step> steps) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:\\.([^.\\[*\\s][^.\\[]*)|\\['([^'?*\\s][^'?]*)']|\\[(\\d{1,9})]|\\[\\*])");

  /** One move into a value. */
  public sealed interface Step {}

  /** An object's member. */
  public record Key(String name) implements Step {}

  /** An array's element, from 0. */
  public record Index(int position) implements Step {}

  /** Each element of an array. */
  public record EveryElement() implements Step {}

  /** Fails with a {@link SchemaException} for text that is not a path. */
  public static JsonPath parse(String text) {
    if (!text.startsWith("$")) {
      throw malformed(text);
    }
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text.substring(1));
    int length = 1;
    while (step.find()) {
      String name = step.group(1) != null ? step.group(1) : step.group(2);
      if (name != null) {
        steps.add(new Key(name));
      } else {
        steps.add(
            step.group(3) == null
                ? new EveryElement()
                : new Index(Integer.parseInt(step.group(3))));
      }
      length += step.group().length();
    }
    if (length < text.length()) {
      throw malformed(text);
    }
    return new JsonPath(List.copyOf(steps));
  }

  private static SchemaException malformed(String text) {
    return new SchemaException(
        "'"
            + text
            + "' is not a JSON path; start with $ and go on with .name, ['name'], [0] or [*]");
  }
}
