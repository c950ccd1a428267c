package dev.millrace.engine.local.expression;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions of Java regular expressions. */
final class Regexes {
  private Regexes() {}

  static RowFunction find(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values -> pattern.matcher((String) values[0]).find();
  }

  /** An empty expression splits into code points. */
  static RowFunction split(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values -> {
      String text = (String) values[0];
      return regex.isEmpty() && !text.isEmpty()
          ? text.codePoints().mapToObj(Character::toString).toList()
          : List.of(pattern.split(text, -1));
    };
  }

  static RowFunction extract(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values -> {
      Matcher match = pattern.matcher((String) values[0]);
      return match.find() ? Objects.toString(match.group((Integer) values[2]), "") : "";
    };
  }

  static RowFunction replace(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values -> pattern.matcher((String) values[0]).replaceAll((String) values[2]);
  }
}
