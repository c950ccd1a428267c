package dev.millrace.runtime.source.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.storage.Location;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file as it was listed, with its path relative to the source's folder. */
public record ListedFile(String relativePath, Location.Entry entry) {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern NOT_AN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

  /** The values of the {@code key=value} folders, in order. */
  public Map<String, @Nullable String> partitions() {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    String[] parts = relativePath.split("/", -1);
    for (int i = 0; i < parts.length - 1; i++) {
      int equals = parts[i].indexOf('=');
      if (equals > 0) {
        String value = parts[i].substring(equals + 1);
        values.put(
            unescape(parts[i].substring(0, equals)),
            value.equals(NULL_PARTITION) ? null : unescape(value));
      }
    }
    return values;
  }

  private static String unescape(String text) {
    return URLDecoder.decode(
        NOT_AN_ESCAPE.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }
}
