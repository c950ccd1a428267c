package dev.millrace.engine.local.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
      if (regex.isEmpty() && !text.isEmpty()) {
        return text.codePoints().mapToObj(Character::toString).toList();
      }
      // An empty match can cut a surrogate pair, whose halves UTF-8 cannot hold.
      return Stream.of(pattern.split(text, -1))
          .map(part -> new String(part.getBytes(UTF_8), UTF_8))
          .toList();
    };
  }

  static RowFunction extract(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values -> {
      Matcher match = pattern.matcher((String) values[0]);
      return match.find() ? Objects.toString(match.group((Integer) values[2]), "") : "";
    };
  }

  static RowFunction extractAll(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values ->
        pattern
            .matcher((String) values[0])
            .results()
            .map(match -> Objects.toString(match.group((Integer) values[2]), ""))
            .toList();
  }

  static RowFunction replace(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return values -> pattern.matcher((String) values[0]).replaceAll((String) values[2]);
  }
}
