package dev.millrace.engine.local.expression;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.plan.JsonPath;
import dev.millrace.api.plan.Term;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Chooses the kernel for each term. */
enum TermCompiler {
  /** For a batch's rows, whose text may be coded by a dictionary. */
  ROWS,

  /** For the inside of a {@link PerEntry}, which has already dealt with the dictionary. */
  ENTRIES;

  Kernel compile(Term term) {
    if (term instanceof Term.Column column) {
      return batch -> batch.column(column.index());
    }
    if (term instanceof Term.Literal literal) {
      return new Constant(literal);
    }
    if (term instanceof Term.Lambda lambda) {
      RowFunction body = values -> lambda.body().apply(Arrays.asList(values));
      return new Application(
          term, arguments(term), new LambdaLoop(lambda), body, Application.Nulls.PASSED);
    }
    return this == ROWS && PerEntry.suits(term) ? new PerEntry(term) : call((Term.Call) term);
  }

  private Kernel call(Term.Call call) {
    return switch (call.function()) {
      case AND, OR -> new Logic(call, this);
      case CASE -> Pick.suits(call) ? new Pick(call, this) : new Choice(call, this);
      case COALESCE -> new Choice(call, this);
      case NOT -> batchWise(call, Logic::not);
      case IS_NULL -> batchWise(call, Logic::isNull);
      case IS_NOT_NULL -> batchWise(call, vector -> Logic.not(Logic.isNull(vector)));
      case IS_NAN -> nullAware(call, Numbers::isNaN);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER ->
          strict(call, Numbers.arithmetic(call), ArithmeticLoops.of(call));
      case NEGATE, ABS -> strict(call, Numbers.sign(call));
      case ROUND -> round(call, RoundingMode.HALF_UP);
      case BROUND -> round(call, RoundingMode.HALF_EVEN);
      case FLOOR -> strict(call, Numbers.whole(call, RoundingMode.FLOOR));
      case CEIL -> strict(call, Numbers.whole(call, RoundingMode.CEILING));
      case SQRT -> batchWise(call, Maths.of(Math::sqrt));
      case EXP -> batchWise(call, Maths.of(StrictMath::exp));
      case LN -> batchWise(call, Maths.logarithm(StrictMath::log));
      case LOG10 -> batchWise(call, Maths.logarithm(StrictMath::log10));
      case LOG2 -> batchWise(call, Maths.logarithm(x -> StrictMath.log(x) / StrictMath.log(2)));
      case SIGNUM -> batchWise(call, Maths.of(Math::signum));
      case SIN -> batchWise(call, Maths.of(Math::sin));
      case COS -> batchWise(call, Maths.of(Math::cos));
      case TAN -> batchWise(call, Maths.of(Math::tan));
      case ASIN -> batchWise(call, Maths.of(Math::asin));
      case ACOS -> batchWise(call, Maths.of(Math::acos));
      case ATAN -> batchWise(call, Maths.of(Math::atan));
      case POW -> strict(call, Maths::pow);
      case ATAN2 -> strict(call, Maths::atan2);
      case EQ, NE, LT, LE, GT, GE ->
          strict(call, Comparisons.compare(call), ComparisonLoops.of(call));
      case EQ_NULL_SAFE -> nullAware(call, Comparisons.nullSafeEqual(call));
      case IN -> batchWise(call, new Membership(call));
      case GREATEST, LEAST -> nullAware(call, Comparisons.extreme(call));
      case CAST, TRY_CAST -> strict(call, Casts.of(call), CastLoops.of(call));
      case LENGTH -> batchWise(call, TextLoops::length);
      case UPPER -> strict(call, Texts::upper, TextLoops.shiftAscii('a'));
      case LOWER -> strict(call, Texts::lower, TextLoops.shiftAscii('A'));
      case TRIM -> batchWise(call, text -> TextLoops.trimEnd(TextLoops.trimStart(text)));
      case LTRIM -> batchWise(call, TextLoops::trimStart);
      case RTRIM -> batchWise(call, TextLoops::trimEnd);
      case SUBSTRING -> batchWiseOfAll(call, TextLoops::substring);
      case CONCAT -> batchWiseOfAll(call, TextLoops::concat);
      case INITCAP -> strict(call, Texts::capitalize);
      case TRANSLATE -> strict(call, Texts.translate(literal(call, 1), literal(call, 2)));
      case REVERSE -> strict(call, Texts::reverse);
      case CONCAT_WS -> nullAware(call, Texts::concatWithSeparator);
      case CONTAINS -> strict(call, Texts.test(String::contains), LikePattern.loop(call));
      case STARTS_WITH -> strict(call, Texts.test(String::startsWith), LikePattern.loop(call));
      case ENDS_WITH -> strict(call, Texts.test(String::endsWith), LikePattern.loop(call));
      case LIKE -> batchWise(call, LikePattern.parse(literal(call, 1))::matches);
      case INSTR -> strict(call, Texts::position);
      case REPLACE -> strict(call, Texts::replace, Pieces.replace(call));
      case LPAD -> strict(call, Texts.pad((text, padding) -> padding + text));
      case RPAD -> strict(call, Texts.pad((text, padding) -> text + padding));
      case REPEAT -> strict(call, Texts::repeat);
      case RLIKE -> strict(call, Regexes.find(literal(call, 1)));
      case SPLIT -> strict(call, Regexes.split(literal(call, 1)), Pieces.split(literal(call, 1)));
      case REGEXP_EXTRACT -> strict(call, Regexes.extract(literal(call, 1)));
      case REGEXP_REPLACE -> strict(call, Regexes.replace(literal(call, 1)));
      case MD5 -> strict(call, values -> Hashes.digest("MD5", values[0]));
      case SHA1 -> strict(call, values -> Hashes.digest("SHA-1", values[0]));
      case SHA2 -> strict(call, values -> Hashes.digest("SHA-" + values[1], values[0]));
      case CRC32 -> strict(call, Hashes::crc32);
      case BASE64 -> strict(call, values -> Base64.getEncoder().encodeToString((byte[]) values[0]));
      case HEX -> strict(call, Hashes::hex);
      case YEAR -> batchWise(call, TimeLoops.datePart(LocalDate::getYear));
      case QUARTER -> batchWise(call, TimeLoops.datePart(Times::quarter));
      case MONTH -> batchWise(call, TimeLoops.datePart(LocalDate::getMonthValue));
      case DAY_OF_MONTH -> batchWise(call, TimeLoops.datePart(LocalDate::getDayOfMonth));
      case DAY_OF_WEEK -> batchWise(call, TimeLoops.datePart(Times::dayOfWeek));
      case DAY_OF_YEAR -> batchWise(call, TimeLoops.datePart(LocalDate::getDayOfYear));
      case WEEK_OF_YEAR -> batchWise(call, TimeLoops.datePart(Times::weekOfYear));
      case HOUR -> batchWise(call, TimeLoops.timePart(TimeUnit.HOURS, 24));
      case MINUTE -> batchWise(call, TimeLoops.timePart(TimeUnit.MINUTES, 60));
      case SECOND -> batchWise(call, TimeLoops.timePart(TimeUnit.SECONDS, 60));
      case DATE_ADD -> strict(call, Times::addDays, ArithmeticLoops.days(call));
      case DATE_DIFF -> strict(call, Times::daysBetween, ArithmeticLoops.days(call));
      case ADD_MONTHS -> strict(call, Times::addMonths);
      case LAST_DAY -> strict(call, Times::lastDay);
      case MAKE_DATE -> strict(call, Times::makeDate);
      case TRUNC -> strict(call, Times.truncate(literal(call, 1)));
      case TIMESTAMP_ADD -> strict(call, Times::addMicros);
      case DATE_FORMAT ->
          strict(
              call,
              TimePatterns.formatter(literal(call, 1)),
              DigitPattern.formatter(literal(call, 1)));
      case TO_TIMESTAMP ->
          strict(
              call,
              TimePatterns.parser(literal(call, 1)),
              DigitPattern.parser(literal(call, 1), call.type()));
      case TRY_TO_TIMESTAMP ->
          strict(
              call,
              TimePatterns.lenientParser(literal(call, 1)),
              DigitPattern.parser(literal(call, 1), call.type()));
      case UNIX_MICROS, TIMESTAMP_MICROS ->
          batchWise(call, micros -> CastLoops.relabel(micros, call.type()));
      case FROM_UTC_TIMESTAMP, FROM_UTC_BY_COLUMN -> strict(call, Times.fromUtc());
      case TO_UTC_TIMESTAMP, TO_UTC_BY_COLUMN -> strict(call, Times.toUtc());
      case ARRAY, STRUCT -> nullAware(call, values -> Arrays.asList(values.clone()));
      case MAP -> nullAware(call, Containers.map(call));
      case FIELD -> strict(call, Containers::field);
      case ELEMENT_AT, TRY_ELEMENT_AT -> strict(call, Containers.elementAt(call));
      case SIZE -> strict(call, Containers::size);
      case ARRAY_CONTAINS -> strict(call, Containers.contains(call));
      case SORT_ARRAY -> strict(call, Containers.sort(call));
      case ARRAY_DISTINCT -> strict(call, Containers.distinct(call));
      case MAP_KEYS -> strict(call, values -> new ArrayList<>(((Map<?, ?>) values[0]).keySet()));
      case MAP_VALUES -> strict(call, values -> new ArrayList<>(((Map<?, ?>) values[0]).values()));
      case TRANSFORM, FILTER, EXISTS -> new PerElement(call);
      case SEQUENCE -> strict(call, Containers.sequence(call));
      case FROM_JSON -> strict(call, values -> JsonReading.read((String) values[0], call.type()));
      case TO_JSON ->
          strict(call, values -> JsonWriting.write(values[0], call.arguments().get(0).type()));
      case GET_JSON_OBJECT -> strict(call, JsonSelection.at(JsonPath.parse(literal(call, 1))));
      case REGEXP_EXTRACT_ALL -> strict(call, Regexes.extractAll(literal(call, 1)));
      case RAISE_ERROR ->
          nullAware(
              call,
              values -> {
                throw new DataException(
                    DataException.Kind.INVALID_ARGUMENT, String.valueOf(values[0]));
              });
    };
  }

  private Kernel round(Term.Call call, RoundingMode mode) {
    return strict(call, Numbers.round(call, mode), RoundingLoops.of(call, mode));
  }

  private Kernel strict(Term.Call call, RowFunction function) {
    return strict(call, function, Loop.NONE);
  }

  private Kernel strict(Term.Call call, RowFunction function, Loop loop) {
    return new Application(call, arguments(call), loop, function, Application.Nulls.PROPAGATED);
  }

  private Kernel nullAware(Term.Call call, RowFunction function) {
    return new Application(call, arguments(call), Loop.NONE, function, Application.Nulls.PASSED);
  }

  /** A function of the first argument's whole vector that cannot fail. */
  private Kernel batchWise(Term.Call call, UnaryOperator<Vector> function) {
    Kernel argument = compile(call.arguments().get(0));
    return batch -> function.apply(argument.evaluate(batch));
  }

  private Kernel batchWiseOfAll(Term.Call call, Function<Vector[], Vector> function) {
    List<Kernel> arguments = arguments(call);
    return batch -> function.apply(Application.evaluateAll(arguments, batch));
  }

  private List<Kernel> arguments(Term term) {
    return term.arguments().stream().map(this::compile).toList();
  }

  private static String literal(Term.Call call, int position) {
    return (String) requireNonNull(((Term.Literal) call.arguments().get(position)).value());
  }
}
