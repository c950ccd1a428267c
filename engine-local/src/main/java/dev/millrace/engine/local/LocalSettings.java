package dev.millrace.engine.local;

import dev.millrace.api.MillraceException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What stands under {@code engines.local}.
 *
 * @param memory the bytes that operators and results may hold before they spill
 */
record LocalSettings(int threads, long memory) {
  private static final String THREADS = "threads";
  private static final String MEMORY = "memory";
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,6}) ?(?:([kmgt])b?|b)");

  /** The rest is for batches on their way, the parts of what has spilled, and the collector. */
  private static final double SHARE_OF_HEAP = 0.4;

  static LocalSettings of(Map<String, String> settings) {
    for (String name : settings.keySet()) {
      if (!name.equals(THREADS) && !name.equals(MEMORY)) {
        throw new MillraceException(
            "The local engine has no setting '%s'. Its settings are '%s' and '%s'."
                .formatted(name, THREADS, MEMORY));
      }
    }
    return new LocalSettings(threads(settings.get(THREADS)), memory(settings.get(MEMORY)));
  }

  private static int threads(@Nullable String given) {
    if (given == null) {
      return Runtime.getRuntime().availableProcessors();
    } else if (!given.matches("[1-9][0-9]{0,2}")) {
      throw refusal(THREADS, given, "a whole number from 1 to 999");
    }
    return Integer.parseInt(given);
  }

  private static long memory(@Nullable String given) {
    long heap = Runtime.getRuntime().maxMemory();
    if (given == null) {
      return (long) (heap * SHARE_OF_HEAP);
    }
    Matcher size = SIZE.matcher(given);
    if (!size.matches()) {
      throw refusal(MEMORY, given, "a size such as 512m or 4g");
    }
    String unit = Objects.toString(size.group(2), "b").toLowerCase(Locale.ROOT);
    long bytes = Long.parseLong(size.group(1)) << (10 * "bkmgt".indexOf(unit));
    if (bytes > heap) {
      throw refusal(
          MEMORY, given, "less than the heap of " + (heap >> 20) + " MB, which -Xmx sets");
    }
    return bytes;
  }

  private static MillraceException refusal(String name, String given, String wanted) {
    return new MillraceException(
        "The local engine's '%s' is '%s', but must be %s.".formatted(name, given, wanted));
  }
}
