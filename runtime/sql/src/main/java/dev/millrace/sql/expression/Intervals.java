package dev.millrace.sql.expression;

import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.typing.Numbers;
import dev.millrace.sql.function.Interval;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Trees;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultiUnitsIntervalContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TypeConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnitToUnitIntervalContext;

/**
 * Reads interval literals, such as {@code INTERVAL 3 DAYS} and {@code INTERVAL '1:30' HOUR TO
 * MINUTE}.
 */
final class Intervals {
  private static final Pattern AMOUNT =
      Pattern.compile("\\G\\s*([-+]?)\\s*([0-9]{1,18}(?:\\.[0-9]{1,9})?)\\s+([a-z]+?)s?(?:\\s+|$)");
  private static final List<String> FIELDS =
      List.of("year", "month", "day", "hour", "minute", "second");
  static final long MICROS_IN_DAY = TimeUnit.DAYS.toMicros(1);

  private Intervals() {}

  /** Empty when the expression is not an interval literal. */
  static Optional<Interval> read(ParserRuleContext expression) {
    ParserRuleContext node = Trees.core(expression);
    if (node instanceof TypeConstructorContext typed && typed.literalType().INTERVAL() != null) {
      return Optional.of(sum(Literals.text(typed.singleStringLitWithoutMarker())));
    }
    if (!(node instanceof IntervalLiteralContext literal)) {
      return Optional.empty();
    }
    List<UnitToUnitIntervalContext> ranges = Trees.all(literal, UnitToUnitIntervalContext.class);
    List<MultiUnitsIntervalContext> lists = Trees.all(literal, MultiUnitsIntervalContext.class);
    if (ranges.size() + lists.size() != 1) {
      throw Mistakes.unsupported(literal);
    }
    return Optional.of(sum(ranges.isEmpty() ? spelled(lists.get(0)) : spelled(ranges.get(0))));
  }

  private static String spelled(MultiUnitsIntervalContext list) {
    return IntStream.range(0, list.unit.size())
        .mapToObj(i -> value(list.intervalValue(i)) + " " + list.unit.get(i).getText())
        .collect(Collectors.joining(" "));
  }

  private static String spelled(UnitToUnitIntervalContext range) {
    String text = value(range.value).strip();
    String sign = text.startsWith("-") ? "-" : "";
    String[] amounts = text.replaceFirst("^[-+]", "").split("[-: ]", -1);
    int first = FIELDS.indexOf(Identifiers.key(range.from.getText()));
    if (first + amounts.length - 1 != FIELDS.indexOf(Identifiers.key(range.to.getText()))) {
      throw new SchemaException(
          "'"
              + text
              + "' does not have the fields from "
              + range.from.getText()
              + " to "
              + range.to.getText());
    }
    return IntStream.range(0, amounts.length)
        .mapToObj(i -> sign + amounts[i] + " " + FIELDS.get(first + i))
        .collect(Collectors.joining(" "));
  }

  private static String value(IntervalValueContext value) {
    if (value.stringLit() == null) {
      return value.getText();
    }
    String text = Literals.text(value.stringLit()).strip();
    return value.MINUS() == null ? text : text.startsWith("-") ? text.substring(1) : "-" + text;
  }

  /** Adds up text such as {@code 1 day 2 hours}. */
  private static Interval sum(String text) {
    Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    Set<String> kinds = new HashSet<>();
    BigDecimal total = BigDecimal.ZERO;
    int end = 0;
    while (amount.find()) {
      String unit = amount.group(3);
      int months = Interval.monthsIn(unit);
      kinds.add(months > 0 ? "month" : micros(unit) >= MICROS_IN_DAY ? "day" : "microsecond");
      total =
          total.add(
              new BigDecimal(amount.group(1) + amount.group(2))
                  .multiply(BigDecimal.valueOf(months > 0 ? months : micros(unit))));
      end =
          amount.group(2).contains(".") && !unit.equals("second")
              ? -1
              : end < 0 ? end : amount.end();
    }
    if (end != text.length() || kinds.isEmpty()) {
      throw new SchemaException(
          "'" + text + "' is not an interval such as 3 DAYS or 1 HOUR 30 MINUTES");
    }
    if (kinds.contains("month") && kinds.size() > 1) {
      throw new SchemaException(
          "an interval cannot mix months with shorter units; add two intervals");
    }
    String unit = kinds.size() == 1 ? kinds.iterator().next() : "microsecond";
    BigDecimal whole =
        total.divideToIntegralValue(BigDecimal.valueOf(unit.equals("day") ? MICROS_IN_DAY : 1));
    Object fitted = Numbers.exactly(whole, unit.equals("microsecond") ? Type.LONG : Type.INT);
    if (fitted == null) {
      throw new SchemaException("the interval '" + text + "' is too long");
    }
    return new Interval(unit, Functions.lit(fitted));
  }

  private static long micros(String unit) {
    return switch (unit) {
      case "week" -> 7 * MICROS_IN_DAY;
      case "day", "hour", "minute", "second", "millisecond", "microsecond" ->
          TimeUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S").toMicros(1);
      default -> throw new SchemaException("'" + unit + "' is not a unit of an interval");
    };
  }
}
