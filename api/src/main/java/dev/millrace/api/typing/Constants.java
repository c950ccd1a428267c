package dev.millrace.api.typing;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.JsonPath;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spelling.Names;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds a bad pattern, zone or unit before any data is read. */
final class Constants {
  private static final List<String> DATE_UNITS = List.of("year", "quarter", "month", "week");
  private static final List<String> TIME_UNITS =
      List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
  private static final Map<String, String> UNIT_ALIASES =
      Map.of("yyyy", "year", "yy", "year", "mon", "month", "mm", "month", "dd", "day");
  private static final String PARSE_LETTERS = "GyDMLdahKkHmsSVzOXxZ";
  private static final String FORMAT_LETTERS = PARSE_LETTERS + "EFQq";

  private Constants() {}

  static void check(ScalarFunction function, List<Term> arguments) {
    switch (function) {
      case LIKE -> like(text(arguments.get(1)));
      case RLIKE, SPLIT -> groups(arguments.get(1));
      case GET_JSON_OBJECT -> JsonPath.parse(text(arguments.get(1)));
      case REGEXP_EXTRACT, REGEXP_EXTRACT_ALL ->
          group(arguments.get(1), Operands.constant(arguments.get(2), Integer.class));
      case REGEXP_REPLACE -> replacement(arguments.get(1), text(arguments.get(2)));
      case SHA2 -> bits(Operands.constant(arguments.get(1), Integer.class));
      case DATE_FORMAT -> datePattern(text(arguments.get(1)), FORMAT_LETTERS);
      case TO_TIMESTAMP, TRY_TO_TIMESTAMP -> datePattern(text(arguments.get(1)), PARSE_LETTERS);
      case FROM_UTC_TIMESTAMP, TO_UTC_TIMESTAMP -> zone(text(arguments.get(1)));
      default -> {}
    }
  }

  /** The unit in its one spelling. */
  static Term unit(Term unit, Type truncated) {
    String given = text(unit).toLowerCase(Locale.ROOT);
    String name = UNIT_ALIASES.getOrDefault(given, given);
    List<String> units = truncated.equals(Type.DATE) ? DATE_UNITS : TIME_UNITS;
    if (!units.contains(name)) {
      throw new SchemaException(
          unit + " is not a unit of a " + truncated + "; use " + String.join(", ", units));
    }
    return new Term.Literal(name, Type.STRING);
  }

  private static String text(Term term) {
    return Operands.constant(term, String.class);
  }

  private static void like(String pattern) {
    if (pattern.replaceAll("\\\\[\\\\%_]", "").contains("\\")) {
      throw new SchemaException(
          "in a like pattern, a backslash goes only before %, _ or another backslash");
    }
  }

  private static int groups(Term pattern) {
    try {
      return Pattern.compile(text(pattern)).matcher("").groupCount();
    } catch (PatternSyntaxException e) {
      throw new SchemaException(pattern + " is not a regular expression: " + e.getDescription());
    }
  }

  private static void group(Term pattern, int group) {
    if (group < 0 || group > groups(pattern)) {
      throw new SchemaException(
          pattern + " has no group " + group + "; group 0 is the whole match");
    }
  }

  private static void replacement(Term pattern, String replacement) {
    groups(pattern);
    // An empty first choice always matches, so Java reads the replacement against the same groups.
    try {
      var unused = Pattern.compile("|" + text(pattern)).matcher("").replaceFirst(replacement);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new SchemaException(
          "'"
              + replacement
              + "' is not a replacement for "
              + pattern
              + ": "
              + e.getMessage()
              + ". Write \\$ for a dollar sign");
    }
  }

  private static void bits(int bits) {
    if (!List.of(224, 256, 384, 512).contains(bits)) {
      throw new SchemaException("a SHA-2 hash has 224, 256, 384 or 512 bits, not " + bits);
    }
  }

  private static void datePattern(String pattern, String letters) {
    String fields = pattern.replaceAll("'[^']*'", " ");
    Matcher refused =
        Pattern.compile("[a-zA-Z&&[^" + letters + "]]|([GMLEQq])\\1{4}|y{7}").matcher(fields);
    if (refused.find()) {
      throw new SchemaException(
          "'"
              + refused.group()
              + "' cannot be used in the pattern '"
              + pattern
              + "'; a year is yyyy, and other text goes in single quotes");
    }
    try {
      var unused = DateTimeFormatter.ofPattern(pattern, Locale.US);
    } catch (IllegalArgumentException e) {
      throw new SchemaException("'" + pattern + "' is not a date pattern: " + e.getMessage());
    }
  }

  private static void zone(String zone) {
    try {
      var unused = ZoneId.of(zone, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new SchemaException(
          "'"
              + zone
              + "' is not a time zone"
              + Names.hint(zone, new TreeSet<>(ZoneId.getAvailableZoneIds()))
              + "; use a name such as Europe/Paris or an offset such as +02:00");
    }
  }
}
