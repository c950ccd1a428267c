package dev.millrace.runtime.secret;

import dev.millrace.api.MillraceException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Hands out environment variables, and remembers their values so that they can be kept out of
 * everything shown or stored.
 */
public final class Secrets {
  private static final int SHORTEST_TELLING_VALUE = 8;
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{env:([^}]+)}");
  private static final Pattern WORD_WITH_REFERENCE =
      Pattern.compile("(?<![\\p{L}\\d_])[\\p{L}\\d_]*+(?:\\$\\{env:[^}]+}[\\p{L}\\d_]*+)++");

  private final Map<String, String> environment;
  private final Set<String> revealed = ConcurrentHashMap.newKeySet();
  private final Set<String> names = ConcurrentHashMap.newKeySet();

  public Secrets(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  public String reveal(String name) {
    String value = environment.get(name);
    if (value == null) {
      throw new MillraceException(
          "The secret '" + name + "' is not set. Set the environment variable " + name + ".");
    }
    remember(value);
    // Printed text is masked a line at a time, and a key in PEM has many.
    value
        .lines()
        .map(String::strip)
        .filter(line -> line.length() >= SHORTEST_TELLING_VALUE)
        .forEach(revealed::add);
    return value;
  }

  private void remember(String value) {
    if (!value.isBlank()) {
      revealed.add(value.strip());
    }
  }

  /** Whether the value is text with a {@code ${env:NAME}}, which is known only in the run. */
  public static boolean isReferredToBy(Object value) {
    return value instanceof String text && REFERENCE.matcher(text).find();
  }

  /** Fills in each {@code ${env:NAME}}. */
  public String expand(String text) {
    // A short word that is put inside a longer one is hidden with it.
    WORD_WITH_REFERENCE.matcher(text).results().forEach(word -> remember(fillIn(word.group())));
    return fillIn(text);
  }

  private String fillIn(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(reveal(reference.group(1))));
  }

  public Map<String, String> expand(Map<String, String> settings) {
    Map<String, String> expanded = new LinkedHashMap<>();
    settings.forEach((key, value) -> expanded.put(key, expand(value)));
    return expanded;
  }

  /**
   * Whether the text holds a value that was handed out. Short values, which occur by chance, do not
   * count.
   */
  public boolean occurIn(String text) {
    return revealed.stream()
        .anyMatch(value -> value.length() >= SHORTEST_TELLING_VALUE && text.contains(value));
  }

  /** Whether {@link #mask} has anything to hide yet. */
  public boolean isInUse() {
    return !revealed.isEmpty();
  }

  /** Notes the name of a dataset, a transform or the like, which is shown whatever it contains. */
  public void spare(String name) {
    names.add(name);
  }

  /**
   * The text with every value that was handed out replaced by {@code ***}, except where it is there
   * by chance: inside a {@linkplain #spare name}, or as a short word or number inside a longer one.
   */
  public String mask(String text) {
    if (names.contains(text)) {
      return text;
    }
    BitSet hidden = new BitSet();
    for (String value : revealed) {
      places(value, text)
          .filter(at -> !isInsideAWord(value, at, text) && !isInsideAName(value, at, text))
          .forEach(at -> hidden.set(at, at + value.length()));
    }
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      masked.append(text, shown, at).append("***");
      shown = hidden.nextClearBit(at);
    }
    return shown == 0 ? text : masked.append(text, shown, text.length()).toString();
  }

  private boolean isInsideAName(String value, int at, String text) {
    return names.stream()
        .filter(name -> name.length() > value.length())
        .anyMatch(name -> places(value, name).anyMatch(in -> text.startsWith(name, at - in)));
  }

  private static boolean isInsideAWord(String value, int at, String text) {
    IntPredicate sameKind =
        Character.isDigit(value.charAt(0))
            ? Character::isDigit
            : character -> Character.isLetter(character) || character == '_';
    int end = at + value.length();
    return value.length() < SHORTEST_TELLING_VALUE
        && value.chars().allMatch(sameKind)
        && ((at > 0 && sameKind.test(text.charAt(at - 1)))
            || (end < text.length() && sameKind.test(text.charAt(end))));
  }

  private static IntStream places(String part, String text) {
    return IntStream.iterate(text.indexOf(part), at -> at >= 0, at -> text.indexOf(part, at + 1));
  }
}
