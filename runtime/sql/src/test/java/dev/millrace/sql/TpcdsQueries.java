package dev.millrace.sql;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The 103 TPC-DS queries in Spark's test artifact. */
final class TpcdsQueries {
  private static final String VALUE =
      "[(\\s]*(?:cast ?\\()?('[^']*'|-?\\d+(?:\\.\\d+)?)(?: ?([-+] ?\\d+))?(?: as date\\))?";
  private static final Pattern COMPARISON =
      Pattern.compile(
          "(?i)\\b([a-z]+_\\w+)`?(?:, 1, 5\\))?\\s*(=|>=?|<=?|in\\b|like|between)\\s*+("
              + VALUE
              + "(?:\\s*(?:,|\\)? and)\\s*"
              + VALUE
              + ")*+)");
  private static final int LONGEST_RANGE = 30;

  private TpcdsQueries() {}

  /** By name. */
  static Map<String, String> all() {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int number = 1; number <= 99; number++) {
      for (String name : List.of("q" + number, "q" + number + "a", "q" + number + "b")) {
        try (InputStream text = TpcdsQueries.class.getResourceAsStream("/tpcds/" + name + ".sql")) {
          if (text != null) {
            queries.put(
                name, new String(text.readAllBytes(), java.nio.charset.StandardCharsets.UTF_8));
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return queries;
  }

  /** For each column, and each comparison of it with constants, some values that pass. */
  static Map<String, List<List<String>>> wantedBy(String query) {
    Map<String, List<List<String>>> wanted = new HashMap<>();
    COMPARISON
        .matcher(query)
        .results()
        .forEach(
            comparison -> {
              List<String> values =
                  Pattern.compile(VALUE, Pattern.CASE_INSENSITIVE)
                      .matcher(comparison.group(3))
                      .results()
                      .map(
                          value ->
                              value.group(2) == null
                                  ? value.group(1).replaceAll("['%]", "")
                                  : plus(
                                      value.group(1),
                                      Integer.parseInt(value.group(2).replace(" ", ""))))
                      .toList();
              wanted
                  .computeIfAbsent(
                      comparison.group(1).toLowerCase(Locale.ROOT), column -> new ArrayList<>())
                  .add(passing(comparison.group(2).toLowerCase(Locale.ROOT), values));
            });
    return wanted;
  }

  private static List<String> passing(String operator, List<String> values) {
    String first = values.get(0);
    if (operator.equals("between")) {
      double width =
          first.matches("-?[\\d.]+") && values.size() > 1
              ? Double.parseDouble(values.get(1)) - Double.parseDouble(first)
              : 2 * LONGEST_RANGE;
      boolean around = first.matches("\\d+-.*");
      return IntStream.rangeClosed(
              around ? -3 : 0, (int) Math.min(width, around ? 2 * LONGEST_RANGE : LONGEST_RANGE))
          .mapToObj(step -> plus(first, step))
          .toList();
    }
    return operator.startsWith(">") || operator.startsWith("<")
        ? IntStream.rangeClosed(1, 3)
            .mapToObj(step -> plus(first, operator.startsWith(">") ? step : -step))
            .toList()
        : values;
  }

  private static String plus(String value, int step) {
    if (value.matches("\\d+-\\d+-\\d+")) {
      return LocalDate.parse(value, java.time.format.DateTimeFormatter.ofPattern("u-M-d"))
          .plusDays(step)
          .toString();
    }
    return value.matches("-?[\\d.]+")
        ? new BigDecimal(value).add(BigDecimal.valueOf(step)).toPlainString()
        : value;
  }
}
