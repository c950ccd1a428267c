package dev.millrace.cli.project;

import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code ${var:NAME}} and {@code ${var:NAME:-default}}, which are no secrets. */
record Variables(Map<String, String> environment) {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\{var:(?:(\\w+)(?::-((?:\\$\\{env:[^}]*}|(?!\\$\\{)[^}])*+))?})?");

  String fillIn(String text, Consumer<String> problems) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(value(reference, problems)));
  }

  /** An empty variable counts as unset, as after a mistake in a script. */
  private String value(MatchResult reference, Consumer<String> problems) {
    String name = reference.group(1);
    if (name == null) {
      problems.accept("write a variable as ${var:NAME} or ${var:NAME:-default}");
      return reference.group();
    }
    String value = environment.getOrDefault(name, "");
    if (!value.isEmpty()) {
      return value;
    }
    if (reference.group(2) == null) {
      problems.accept(
          "the environment variable %1$s is not set. Set it, or give a default, as in ${var:%1$s:-dev}"
              .formatted(name));
      return reference.group();
    }
    return reference.group(2);
  }
}
