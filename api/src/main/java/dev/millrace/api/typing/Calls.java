package dev.millrace.api.typing;

import static dev.millrace.api.frame.Type.BINARY;
import static dev.millrace.api.frame.Type.BOOLEAN;
import static dev.millrace.api.frame.Type.DATE;
import static dev.millrace.api.frame.Type.DOUBLE;
import static dev.millrace.api.frame.Type.INT;
import static dev.millrace.api.frame.Type.LONG;
import static dev.millrace.api.frame.Type.STRING;
import static dev.millrace.api.frame.Type.TIMESTAMP;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;

/** The type rule of every scalar function. */
public final class Calls {
  private final ScalarFunction function;
  private final List<Term> arguments;

  private Calls(ScalarFunction function, List<Term> arguments) {
    this.function = function;
    this.arguments = arguments;
  }

  public static Term of(ScalarFunction function, Term... arguments) {
    return of(function, List.of(arguments));
  }

  /** The call with its arguments cast as needed, or a {@link SchemaException}. */
  public static Term of(ScalarFunction function, List<Term> arguments) {
    Constants.check(function, arguments);
    return new Calls(function, arguments).typed();
  }

  /** Joins conditions with {@code AND} or {@code OR}, as a tree that stays shallow. */
  public static Term combine(ScalarFunction function, List<Term> conditions) {
    if (conditions.size() <= 1) {
      return conditions.isEmpty()
          ? new Term.Literal(function == ScalarFunction.AND, BOOLEAN)
          : conditions.get(0);
    }
    int middle = conditions.size() / 2;
    return of(
        function,
        combine(function, conditions.subList(0, middle)),
        combine(function, conditions.subList(middle, conditions.size())));
  }

  private Term typed() {
    return switch (function) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER ->
          OperatorRules.arithmetic(function, first(), second());
      case NEGATE, ABS -> sameType(Operands.number(first()));
      case EQ, NE, LT, LE, GT, GE, EQ_NULL_SAFE ->
          OperatorRules.comparison(function, first(), second());
      case IN -> OperatorRules.in(arguments);
      case AND, OR, NOT -> call(BOOLEAN, arguments.stream().map(Operands::condition).toList());
      case IS_NULL, IS_NOT_NULL -> call(BOOLEAN, arguments);
      case IS_NAN -> signature(BOOLEAN, first().type().equals(Type.FLOAT) ? Type.FLOAT : DOUBLE);
      case CASE -> OperatorRules.branches(arguments);
      case COALESCE, GREATEST, LEAST -> OperatorRules.choice(function, arguments);
      case ROUND, BROUND -> round(Operands.number(first()));
      case FLOOR, CEIL -> whole(Operands.wideNumber(first()));
      case SQRT, EXP, LN, LOG10, LOG2, SIGNUM, SIN, COS, TAN, ASIN, ACOS, ATAN, POW, ATAN2 ->
          signature(DOUBLE, DOUBLE);
      case LENGTH -> signature(INT, first().type().equals(BINARY) ? BINARY : STRING);
      case UPPER, LOWER, INITCAP, TRANSLATE, TRIM, LTRIM, RTRIM, REVERSE, REPLACE, REGEXP_REPLACE ->
          signature(STRING, STRING);
      case CONCAT -> arguments.isEmpty() ? new Term.Literal("", STRING) : signature(STRING, STRING);
      case CONCAT_WS -> call(STRING, arguments.stream().map(Calls::textOrTexts).toList());
      case SUBSTRING, REPEAT -> signature(STRING, STRING, INT);
      case CONTAINS, STARTS_WITH, ENDS_WITH, LIKE, RLIKE -> signature(BOOLEAN, STRING);
      case INSTR -> signature(INT, STRING);
      case LPAD, RPAD -> signature(STRING, STRING, INT, STRING);
      case SPLIT -> signature(Type.array(STRING), STRING);
      case REGEXP_EXTRACT -> signature(STRING, STRING, STRING, INT);
      case MD5, SHA1, SHA2, HEX, BASE64 -> signature(STRING, BINARY, INT);
      case CRC32 -> signature(LONG, BINARY);
      case YEAR, QUARTER, MONTH, DAY_OF_MONTH, DAY_OF_WEEK, DAY_OF_YEAR, WEEK_OF_YEAR, DATE_DIFF ->
          signature(INT, DATE);
      case HOUR, MINUTE, SECOND -> call(INT, List.of(Operands.anyTimestamp(first())));
      case DATE_ADD, ADD_MONTHS, LAST_DAY -> signature(DATE, DATE, INT);
      case MAKE_DATE -> signature(DATE, INT);
      case TRUNC ->
          truncate(first().type().equals(DATE) ? first() : Operands.anyTimestamp(first()));
      case TIMESTAMP_ADD ->
          sameType(Operands.anyTimestamp(first()), Casts.implicit(second(), LONG));
      case DATE_FORMAT -> signature(STRING, TIMESTAMP, STRING);
      case TO_TIMESTAMP, TRY_TO_TIMESTAMP -> signature(TIMESTAMP, STRING);
      case UNIX_MICROS -> signature(LONG, TIMESTAMP);
      case TIMESTAMP_MICROS -> signature(TIMESTAMP, LONG);
      case FROM_UTC_TIMESTAMP, TO_UTC_TIMESTAMP -> signature(TIMESTAMP, TIMESTAMP, STRING);
      case ARRAY -> call(Type.array(Widening.common(arguments)), Widening.unify(arguments));
      case MAP -> NestedRules.map(arguments);
      case ELEMENT_AT, TRY_ELEMENT_AT -> NestedRules.element(function, first(), second());
      case SIZE -> NestedRules.size(first());
      case ARRAY_CONTAINS -> NestedRules.contains(first(), second());
      case SORT_ARRAY, ARRAY_DISTINCT ->
          call(Type.array(NestedRules.elementType(Operands.comparable(first()))), arguments);
      case MAP_KEYS, MAP_VALUES -> NestedRules.entries(function, first());
      case TRANSFORM, FILTER, EXISTS -> ElementRules.call(function, arguments);
      case SEQUENCE -> SequenceRules.of(arguments);
      case TO_JSON -> JsonRules.write(first());
      case GET_JSON_OBJECT -> signature(STRING, STRING);
      case REGEXP_EXTRACT_ALL -> signature(Type.array(STRING), STRING, STRING, INT);
      case FROM_UTC_BY_COLUMN -> byZone(ScalarFunction.FROM_UTC_TIMESTAMP);
      case TO_UTC_BY_COLUMN -> byZone(ScalarFunction.TO_UTC_TIMESTAMP);
      case RAISE_ERROR -> signature(Type.NULL, STRING);
      case CAST, TRY_CAST, STRUCT, FIELD, FROM_JSON ->
          throw new IllegalArgumentException(function + " needs more than its arguments");
    };
  }

  /** The last parameter stands for all that follow. */
  private Term signature(Type result, Type... parameters) {
    List<Term> cast = new ArrayList<>(arguments.size());
    for (int i = 0; i < arguments.size(); i++) {
      cast.add(Casts.implicit(arguments.get(i), parameters[Math.min(i, parameters.length - 1)]));
    }
    return call(result, cast);
  }

  /** A constant zone is checked at once, and more engines have that form. */
  private Term byZone(ScalarFunction ofConstant) {
    return second() instanceof Term.Literal zone && zone.value() instanceof String
        ? of(ofConstant, arguments)
        : signature(TIMESTAMP, TIMESTAMP, STRING);
  }

  private Term round(Term number) {
    int digits = Operands.constant(second(), Integer.class);
    Type type =
        number.type() instanceof Type.Decimal decimal
            ? DecimalRules.rounded(decimal, digits)
            : number.type();
    return call(type, List.of(number, second()));
  }

  private Term whole(Term number) {
    return call(
        number.type() instanceof Type.Decimal decimal
            ? DecimalRules.withoutFraction(decimal)
            : LONG,
        List.of(number));
  }

  private Term truncate(Term moment) {
    return sameType(moment, Constants.unit(second(), moment.type()));
  }

  private static Term textOrTexts(Term term) {
    return term.type() instanceof Type.ArrayOf
        ? Casts.to(term, Type.array(STRING))
        : Casts.implicit(term, STRING);
  }

  private Term sameType(Term... terms) {
    return call(terms[0].type(), List.of(terms));
  }

  private Term call(Type type, List<Term> terms) {
    return new Term.Call(function, terms, type);
  }

  private Term first() {
    return arguments.get(0);
  }

  private Term second() {
    return arguments.get(1);
  }
}
