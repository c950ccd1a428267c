package dev.millrace.runtime.secret;

import dev.millrace.api.MillraceException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hands out environment variables, and remembers their values so that they can be kept out of
 * everything shown or stored.
 */
public final class Secrets {
  private static final int SHORTEST_TELLING_VALUE = 8;
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{env:([^}]+)}");

  private final Map<String, String> environment;
  private final Set<String> revealed = ConcurrentHashMap.newKeySet();

  public Secrets(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  public String reveal(String name) {
    String value = environment.get(name);
    if (value == null) {
      throw new MillraceException(
          "The secret '" + name + "' is not set. Set the environment variable " + name + ".");
    }
    if (!value.isBlank()) {
      revealed.add(value.strip());
    }
    // Printed text is masked a line at a time, and a key in PEM has many.
    value
        .lines()
        .map(String::strip)
        .filter(line -> line.length() >= SHORTEST_TELLING_VALUE)
        .forEach(revealed::add);
    return value;
  }

  /** Whether the value is text with a {@code ${env:NAME}}, which is known only in the run. */
  public static boolean isReferredToBy(Object value) {
    return value instanceof String text && REFERENCE.matcher(text).find();
  }

  /** Fills in each {@code ${env:NAME}}. */
  public String expand(String text) {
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

  /** The text with every value that was handed out replaced by {@code ***}. */
  public String mask(String text) {
    String masked = text;
    for (String value :
        revealed.stream().sorted(Comparator.comparingInt(String::length).reversed()).toList()) {
      masked = masked.replace(value, "***");
    }
    return masked;
  }
}
