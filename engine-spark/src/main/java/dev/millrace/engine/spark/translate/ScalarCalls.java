package dev.millrace.engine.spark.translate;

import static dev.millrace.engine.spark.translate.Catalyst.ANSI;
import static dev.millrace.engine.spark.translate.Catalyst.UTC;
import static dev.millrace.engine.spark.translate.Catalyst.cast;
import static dev.millrace.engine.spark.translate.Catalyst.literal;
import static dev.millrace.engine.spark.translate.Catalyst.seq;
import static dev.millrace.engine.spark.translate.Catalyst.struct;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Widening;
import dev.millrace.engine.spark.value.SparkTypes;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Acos;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.AddMonths;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.ArrayDistinct;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayFilter;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Asin;
import org.apache.spark.sql.catalyst.expressions.Atan;
import org.apache.spark.sql.catalyst.expressions.Atan2;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BRound;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.ConcatWs;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.Cos;
import org.apache.spark.sql.catalyst.expressions.Crc32;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.DateFromUnixDate;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.DayOfWeek;
import org.apache.spark.sql.catalyst.expressions.DayOfYear;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Exp;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.FromUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.GetJsonObject;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.Hex;
import org.apache.spark.sql.catalyst.expressions.Hour;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LastDay;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Log;
import org.apache.spark.sql.catalyst.expressions.Log10;
import org.apache.spark.sql.catalyst.expressions.Log2;
import org.apache.spark.sql.catalyst.expressions.MakeDate;
import org.apache.spark.sql.catalyst.expressions.MakeValidUTF8;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.Md5;
import org.apache.spark.sql.catalyst.expressions.MicrosToTimestamp;
import org.apache.spark.sql.catalyst.expressions.Minute;
import org.apache.spark.sql.catalyst.expressions.Month;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.Quarter;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpExtract;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractAll;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.Second;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.catalyst.expressions.Sha1;
import org.apache.spark.sql.catalyst.expressions.Sha2;
import org.apache.spark.sql.catalyst.expressions.Signum;
import org.apache.spark.sql.catalyst.expressions.Sin;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.StringInstr;
import org.apache.spark.sql.catalyst.expressions.StringLPad;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringRepeat;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.apache.spark.sql.catalyst.expressions.StringTranslate;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.Tan;
import org.apache.spark.sql.catalyst.expressions.ToUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnixDate;
import org.apache.spark.sql.catalyst.expressions.UnixMicros;
import org.apache.spark.sql.catalyst.expressions.WeekOfYear;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;
import scala.Tuple2;

/** Spark's expression for each scalar function. */
final class ScalarCalls {
  private final Term.Call call;
  private final List<Expression> all;

  ScalarCalls(Term.Call call, List<Expression> arguments) {
    this.call = call;
    this.all = arguments;
  }

  Expression translate() {
    return switch (call.function()) {
      case ADD -> new Add(at(0), at(1), ANSI);
      case SUBTRACT -> new Subtract(at(0), at(1), ANSI);
      case MULTIPLY -> new Multiply(at(0), at(1), ANSI);
      case DIVIDE -> new Divide(at(0), at(1), ANSI);
      case REMAINDER -> new Remainder(at(0), at(1), ANSI);
      case NEGATE -> isWideDecimal() ? exactlyNegated() : new UnaryMinus(at(0), true);
      case ABS ->
          isWideDecimal()
              ? new Greatest(seq(List.of(at(0), exactlyNegated())))
              : new Abs(at(0), true);
      case EQ -> compare(EqualTo::new);
      case NE -> new Not(compare(EqualTo::new));
      case LT -> compare(LessThan::new);
      case LE -> compare(LessThanOrEqual::new);
      case GT -> compare(GreaterThan::new);
      case GE -> compare(GreaterThanOrEqual::new);
      case EQ_NULL_SAFE -> compare(EqualNullSafe::new);
      case IN -> new In(at(0), seq(all.subList(1, all.size())));
      case AND -> new And(at(0), at(1));
      case OR -> new Or(at(0), at(1));
      case NOT -> new Not(at(0));
      case IS_NULL -> new IsNull(at(0));
      case IS_NOT_NULL -> new IsNotNull(at(0));
      case IS_NAN -> new IsNaN(at(0));
      case CASE -> branches();
      case COALESCE -> new Coalesce(seq(all));
      case GREATEST -> new Greatest(seq(all));
      case LEAST -> new Least(seq(all));
      case CAST -> validText(cast(at(0), call.type()));
      case TRY_CAST ->
          validText(new Cast(at(0), SparkTypes.toSpark(call.type()), UTC, EvalMode.TRY()));
      case ROUND -> new Round(at(0), at(1), true);
      case BROUND -> new BRound(at(0), at(1), true);
      case FLOOR -> new Floor(at(0));
      case CEIL -> new Ceil(at(0));
      case SQRT -> new Sqrt(at(0));
      case EXP -> new Exp(at(0));
      case LN -> new Log(at(0));
      case LOG10 -> new Log10(at(0));
      case LOG2 -> new Log2(at(0));
      case SIGNUM -> new Signum(at(0));
      case SIN -> new Sin(at(0));
      case COS -> new Cos(at(0));
      case TAN -> new Tan(at(0));
      case ASIN -> new Asin(at(0));
      case ACOS -> new Acos(at(0));
      case ATAN -> new Atan(at(0));
      case POW -> new Pow(at(0), at(1));
      case ATAN2 -> new Atan2(at(0), at(1));
      case LENGTH -> new Length(at(0));
      case UPPER -> letterCase("upper");
      case LOWER -> letterCase("lower");
      case INITCAP -> letterCase("capitalize");
      case TRANSLATE -> new StringTranslate(at(0), at(1), at(2));
      case TRIM -> new StringTrim(at(0));
      case LTRIM -> new StringTrimLeft(at(0));
      case RTRIM -> new StringTrimRight(at(0));
      case REVERSE -> new Reverse(at(0));
      case SUBSTRING -> new Substring(at(0), at(1), at(2));
      case CONCAT -> new Concat(seq(all));
      case CONCAT_WS -> new ConcatWs(seq(all));
      case CONTAINS -> new Contains(at(0), at(1));
      case STARTS_WITH -> new StartsWith(at(0), at(1));
      case ENDS_WITH -> new EndsWith(at(0), at(1));
      case INSTR -> new StringInstr(at(0), at(1));
      case REPLACE -> new StringReplace(at(0), at(1), at(2));
      case LPAD -> new StringLPad(at(0), at(1), at(2));
      case RPAD -> new StringRPad(at(0), at(1), at(2));
      case REPEAT -> new StringRepeat(at(0), at(1));
      case LIKE -> like();
      case RLIKE -> new RLike(at(0), at(1));
      case SPLIT -> new StringSplit(at(0), at(1));
      case REGEXP_EXTRACT -> new RegExpExtract(at(0), at(1), at(2));
      case REGEXP_REPLACE -> new RegExpReplace(at(0), at(1), at(2));
      case MD5 -> new Md5(at(0));
      case SHA1 -> new Sha1(at(0));
      case SHA2 -> new Sha2(at(0), at(1));
      case CRC32 -> new Crc32(at(0));
      case BASE64 -> new Base64(at(0), false);
      case HEX -> new Hex(at(0));
      case YEAR -> new Year(at(0));
      case QUARTER -> new Quarter(at(0));
      case MONTH -> new Month(at(0));
      case DAY_OF_MONTH -> new DayOfMonth(at(0));
      case DAY_OF_WEEK -> new DayOfWeek(at(0));
      case DAY_OF_YEAR -> new DayOfYear(at(0));
      case WEEK_OF_YEAR -> new WeekOfYear(at(0));
      case HOUR -> new Hour(at(0), UTC);
      case MINUTE -> new Minute(at(0), UTC);
      case SECOND -> new Second(at(0), UTC);
      // Spark's own date_add and datediff wrap around silently.
      case DATE_ADD -> new DateFromUnixDate(new Add(new UnixDate(at(0)), at(1), ANSI));
      case ADD_MONTHS -> new AddMonths(at(0), at(1));
      case DATE_DIFF -> new Subtract(new UnixDate(at(0)), new UnixDate(at(1)), ANSI);
      case LAST_DAY -> new LastDay(at(0));
      case MAKE_DATE -> new MakeDate(at(0), at(1), at(2), true);
      case TRUNC ->
          call.type().equals(Type.DATE)
              ? new TruncDate(at(0), at(1))
              : cast(new TruncTimestamp(at(1), instant(), UTC), call.type());
      case TIMESTAMP_ADD ->
          cast(new MicrosToTimestamp(new Add(new UnixMicros(instant()), at(1), ANSI)), call.type());
      case DATE_FORMAT -> new DateFormatClass(at(0), at(1), UTC);
      case TO_TIMESTAMP, TRY_TO_TIMESTAMP ->
          new GetTimestamp(
              at(0),
              at(1),
              DataTypes.TimestampType,
              "try_to_timestamp",
              UTC,
              call.function() == ScalarFunction.TO_TIMESTAMP);
      case UNIX_MICROS -> new UnixMicros(at(0));
      case TIMESTAMP_MICROS -> new MicrosToTimestamp(at(0));
      case FROM_UTC_TIMESTAMP -> new FromUTCTimestamp(at(0), at(1));
      case TO_UTC_TIMESTAMP -> new ToUTCTimestamp(at(0), at(1));
      // Spark would read a zone that it finds to be constant before any row needs it.
      case FROM_UTC_BY_COLUMN -> new FromUTCTimestamp(at(0), new Guarded(at(1), "a time zone"));
      case TO_UTC_BY_COLUMN -> new ToUTCTimestamp(at(0), new Guarded(at(1), "a time zone"));
      case ARRAY ->
          all.isEmpty() ? literal(List.of(), call.type()) : new CreateArray(seq(all), false);
      case STRUCT ->
          struct(((Type.Struct) call.type()).fields().stream().map(Field::name).toList(), all);
      case MAP -> all.isEmpty() ? literal(Map.of(), call.type()) : new CreateMap(seq(all), false);
      case FIELD -> new GetStructField(at(0), (Integer) ((Literal) at(1)).value(), Option.empty());
      case ELEMENT_AT -> new ElementAt(withNullableParts(at(0)), index(), Option.empty(), true);
      case TRY_ELEMENT_AT -> new ElementAt(at(0), index(), Option.empty(), false);
      case SIZE -> new Size(at(0), false);
      case ARRAY_CONTAINS -> new ArrayContains(at(0), at(1));
      case SORT_ARRAY -> new SortArray(at(0));
      case ARRAY_DISTINCT -> new ArrayDistinct(at(0));
      case MAP_KEYS -> new MapKeys(at(0));
      case MAP_VALUES -> new MapValues(at(0));
      case TRANSFORM -> new ArrayTransform(at(0), at(1));
      case FILTER -> new ArrayFilter(at(0), at(1));
      case EXISTS -> new ArrayExists(at(0), at(1), true);
      case SEQUENCE -> new Sequence(at(0), at(1), Option.apply(at(2)), UTC);
      case FROM_JSON -> JsonCalls.read(at(0), call.type());
      case TO_JSON -> JsonCalls.write(at(0));
      case GET_JSON_OBJECT -> new GetJsonObject(at(0), at(1));
      case REGEXP_EXTRACT_ALL -> new RegExpExtractAll(at(0), at(1), at(2));
      case RAISE_ERROR -> SparkErrors.raise(at(0), call.type());
    };
  }

  /** Spark compares only decimals of one type. */
  private Expression compare(BinaryOperator<Expression> comparison) {
    if (call.arguments().get(0).type() instanceof Type.Decimal) {
      Type common = Widening.common(call.arguments());
      return comparison.apply(cast(at(0), common), cast(at(1), common));
    }
    return comparison.apply(at(0), at(1));
  }

  /**
   * Spark would keep bytes that are not UTF-8 in the text, and each function reads them its own
   * way.
   */
  private Expression validText(Expression cast) {
    boolean fromBytes = at(0).dataType().existsRecursively(DataTypes.BinaryType::equals);
    return fromBytes && call.type().equals(Type.STRING) ? new MakeValidUTF8(cast) : cast;
  }

  /** Of an array without nulls, Spark assumes an element even when the array or index is null. */
  private Expression withNullableParts(Expression container) {
    return container.dataType() instanceof ArrayType
        ? new Guarded(container, "an array")
        : container;
  }

  /** Spark's own minus and abs round a decimal to 34 digits. */
  private boolean isWideDecimal() {
    return call.type() instanceof Type.Decimal decimal
        && decimal.precision() > MathContext.DECIMAL128.getPrecision();
  }

  private Expression exactlyNegated() {
    Expression zero = cast(literal(0, Type.INT), call.type());
    return cast(
        new Subtract(zero, at(0), new NumericEvalContext(EvalMode.ANSI(), false)), call.type());
  }

  /** The least int slips past Spark's check of an array's bounds, so its neighbour stands in. */
  private Expression index() {
    if (!(at(0).dataType() instanceof ArrayType)) {
      return at(1);
    }
    Expression isLeast = new EqualTo(at(1), literal(Integer.MIN_VALUE, Type.INT));
    return new If(isLeast, literal(Integer.MIN_VALUE + 1, Type.INT), at(1));
  }

  private Expression branches() {
    List<Tuple2<Expression, Expression>> branches =
        IntStream.range(0, all.size() / 2)
            .mapToObj(i -> new Tuple2<>(at(2 * i), at(2 * i + 1)))
            .toList();
    return new CaseWhen(seq(branches), Option.apply(at(all.size() - 1)));
  }

  private Expression letterCase(String method) {
    return Catalyst.invoke(LetterCase.class, method, DataTypes.StringType, all);
  }

  private Expression instant() {
    return cast(at(0), Type.TIMESTAMP);
  }

  private Expression at(int position) {
    return all.get(position);
  }

  /**
   * Spark matches most patterns with a regular expression, which a plain search spares most rows.
   */
  private Expression like() {
    Expression like = new Like(at(0), at(1));
    if (at(0) instanceof Attribute
        && call.arguments().get(1) instanceof Term.Literal literal
        && literal.value() instanceof String pattern
        && pattern.matches("%[^%_\\\\]+%[^\\\\]+")) {
      return new And(
          new Contains(at(0), literal(pattern.substring(1, pattern.indexOf('%', 1)), Type.STRING)),
          like);
    }
    return like;
  }
}
