package dev.millrace.engine.local.expression;

import dev.millrace.api.frame.DataException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and reads timestamps by Spark's patterns, which are nearly those of java.time. */
final class TimePatterns {
  private static final Pattern QUOTED = Pattern.compile("(?:'[^']*')+");
  private static final Pattern PIECE = Pattern.compile(QUOTED.pattern() + "|S+|[^'S]+");

  private TimePatterns() {}

  static RowFunction formatter(String pattern) {
    DateTimeFormatter format = compile(pattern, DateTimeFormatterBuilder::appendPattern);
    return values -> format.format(((Instant) values[0]).atZone(ZoneId.of("UTC")));
  }

  static RowFunction parser(String pattern) {
    DateTimeFormatter format =
        compile(
            pattern,
            (builder, fraction) ->
                builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, fraction.length(), false));
    return values -> {
      try {
        TemporalAccessor fields = format.parse((String) values[0]);
        ZoneId zone = fields.query(TemporalQueries.zone());
        return day(fields)
            .atTime(time(fields))
            .atZone(zone == null ? ZoneOffset.UTC : zone)
            .toInstant();
      } catch (DateTimeException malformed) {
        throw new Rejection(
            DataException.Kind.INVALID_CAST,
            "the text is not a time in that pattern. Correct the value or the pattern");
      }
    };
  }

  static RowFunction lenientParser(String pattern) {
    RowFunction parser = parser(pattern);
    return values -> {
      try {
        return parser.apply(values);
      } catch (Rejection malformed) {
        return null;
      }
    };
  }

  private static DateTimeFormatter compile(
      String pattern, BiConsumer<DateTimeFormatterBuilder, String> appendFraction) {
    boolean hasEra = QUOTED.matcher(pattern).replaceAll("").contains("G");
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    Matcher pieces = PIECE.matcher(pattern);
    while (pieces.find()) {
      String piece = pieces.group();
      if (piece.startsWith("S")) {
        appendFraction.accept(builder, piece);
      } else {
        // With no era, y is the proleptic year, which java.time spells u.
        builder.appendPattern(hasEra || piece.startsWith("'") ? piece : piece.replace('y', 'u'));
      }
    }
    return builder
        .toFormatter(Locale.US)
        .withChronology(IsoChronology.INSTANCE)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Fields that the pattern lacks are those of 1 January 1970. */
  private static LocalDate day(TemporalAccessor fields) {
    int year = field(fields, ChronoField.YEAR, 1970);
    LocalDate base = LocalDate.ofYearDay(year, field(fields, ChronoField.DAY_OF_YEAR, 1));
    LocalDate day =
        LocalDate.of(
            year,
            field(fields, ChronoField.MONTH_OF_YEAR, base.getMonthValue()),
            field(fields, ChronoField.DAY_OF_MONTH, base.getDayOfMonth()));
    if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !day.equals(base)) {
      throw new DateTimeException("The day of the year is not " + day);
    }
    return day;
  }

  private static LocalTime time(TemporalAccessor fields) {
    int halfDay = 12 * field(fields, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        field(fields, ChronoField.HOUR_OF_DAY, field(fields, ChronoField.HOUR_OF_AMPM, halfDay)),
        field(fields, ChronoField.MINUTE_OF_HOUR, 0),
        field(fields, ChronoField.SECOND_OF_MINUTE, 0),
        field(fields, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor fields, ChronoField field, int fallback) {
    return fields.isSupported(field) ? fields.get(field) : fallback;
  }
}
