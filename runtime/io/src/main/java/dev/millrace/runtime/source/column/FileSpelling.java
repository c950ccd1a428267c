package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.List;

/**
 * How one file spells its numbers and dates. Where two readings are sensible, it names the option.
 */
public final class FileSpelling {
  public static final String UNCLEAR_MARK =
      "may be a fraction or a number in the thousands. Set the option 'decimalMark' to '.' or ','.";

  private final String alias;
  private final SourceOptions options;
  private final Sample sample;

  /** What the file's columns of fractions show together. */
  private final Evidence fractions = new Evidence();

  FileSpelling(String alias, SourceOptions options, Sample sample) {
    this.alias = alias;
    this.options = options;
    this.sample = sample;
    List<Evidence> columns =
        sample.columns().fieldNames().stream().map(sample.columns()::field).toList();
    boolean hasPoints =
        columns.stream()
            .anyMatch(column -> isFractions(column) && column.mark() == DecimalMark.POINT);
    for (Evidence column : columns) {
      // One file has one decimal mark, so beside 9.5 the comma in 1,2 is something else.
      if (column.contradictsItself()
          || (hasPoints && !sample.semicolons() && column.has(Sign.NEEDS_COMMA))) {
        column.add(Sign.TEXT);
      } else if (isFractions(column)) {
        fractions.addAll(column);
      }
    }
    for (Evidence column : columns) {
      // Values such as 192.168.100.200, with no other sign of points between thousands.
      if (column.has(Sign.NEEDS_COMMA)
          && !column.has(Sign.FRACTION)
          && fractions.mark() != DecimalMark.COMMA
          && !sample.semicolons()) {
        column.add(Sign.TEXT);
      }
    }
  }

  private static boolean isFractions(Evidence column) {
    return column.has(Sign.FRACTION) && column.type().kind().isNumeric();
  }

  Sample sample() {
    return sample;
  }

  /** This file's spelling of a column, given that on which all files agree. */
  Column spell(Column shared) {
    Evidence own = sample.columns().field(shared.name());
    DecimalMark mark = shared.type().kind().isNumeric() ? mark(shared, own) : DecimalMark.UNKNOWN;
    return new Column(shared.name(), shared.type(), mark, order(shared, own), shared.currency());
  }

  private DecimalMark mark(Column shared, Evidence own) {
    DecimalMark usual =
        own.has(Sign.UNCLEAR_POINT) && !own.has(Sign.UNCLEAR_COMMA) && !sample.semicolons()
            ? DecimalMark.POINT
            : DecimalMark.UNKNOWN;
    DecimalMark nearby = firstKnown(DecimalMark.UNKNOWN, fractions.mark(), shared.mark());
    DecimalMark mark =
        firstKnown(DecimalMark.UNKNOWN, options.decimalMark(), own.mark(), usual, nearby);
    boolean guessed = own.mark() == DecimalMark.UNKNOWN && usual == DecimalMark.POINT;
    if (mark == DecimalMark.UNKNOWN || (guessed && nearby == DecimalMark.COMMA)) {
      refuse(own, Sign.UNCLEAR_POINT, UNCLEAR_MARK);
      refuse(own, Sign.UNCLEAR_COMMA, UNCLEAR_MARK);
    }
    return mark;
  }

  private DateOrder order(Column shared, Evidence own) {
    DateOrder order =
        firstKnown(DateOrder.UNKNOWN, options.dateOrder(), own.order(), shared.order());
    if (order == DateOrder.UNKNOWN
        && List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_NTZ).contains(shared.type())) {
      refuse(
          own,
          Sign.UNCLEAR_ORDER,
          "may have the day or the month first. Set the option 'dateFormat', such as dd/MM/yyyy or MM/dd/yyyy.");
    }
    return order;
  }

  /** Refuses an inferred type where text is as sensible. {@code all} is of all files. */
  void refuseIfAlsoText(Column column, Evidence all) {
    Evidence own = sample.columns().field(column.name());
    boolean commaIsMark =
        column.mark() == DecimalMark.COMMA
            && (sample.semicolons() || fractions.has(Sign.NOT_A_LIST));
    if (column.type().kind().isNumeric() && !commaIsMark && !all.has(Sign.NOT_A_LIST)) {
      refuse(
          own,
          Sign.NUMBER_OR_LIST,
          "may be a number or a list. Set the option 'decimalMark' for a number, or make the column a string in 'schema'.");
    }
    if (!column.type().equals(Type.STRING) && !options.setsBadRowsAside()) {
      refuse(
          own,
          Sign.PLACEHOLDER,
          "stands among values of the type "
              + column.type()
              + ". If it means null, add it to the option 'nullValues'. Or make the column a string in 'schema'.");
    }
  }

  private void refuse(Evidence own, Sign sign, String problem) {
    if (own.has(sign)) {
      Evidence.Example example = own.example(sign);
      throw new SourceException(
          alias,
          sample.file()
              + (example.line() > 0 ? ", line " + example.line() : "")
              + ", column '"
              + own.name()
              + "': "
              + SourceException.quote(example.value())
              + " "
              + problem);
    }
  }

  @SafeVarargs
  private static <T> T firstKnown(T unknown, T... candidates) {
    for (T candidate : candidates) {
      if (!candidate.equals(unknown)) {
        return candidate;
      }
    }
    return unknown;
  }
}
