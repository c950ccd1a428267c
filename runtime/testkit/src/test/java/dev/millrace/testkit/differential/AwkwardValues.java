package dev.millrace.testkit.differential;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types, and values of them that lie on the edges where engines tend to differ. */
record AwkwardValues(Dice dice) {
  static final List<Type> PLAIN_TYPES =
      Stream.of(
              "boolean",
              "byte",
              "short",
              "int",
              "int",
              "long",
              "float",
              "double",
              "double",
              "decimal(3,3)",
              "decimal(10,2)",
              "decimal(18,0)",
              "decimal(20,6)",
              "decimal(38,0)",
              "decimal(38,18)",
              "string",
              "string",
              "string",
              "binary",
              "date",
              "timestamp",
              "timestamp_ntz")
          .map(Type::parse)
          .toList();

  private static final List<List<String>> TEXTS =
      List.of(
          List.of(
              "", " ", "a", "A", "ab", "Aa", "BB", " a b ", "a,b,,c,", "abcabc", "50%", "a_b",
              "a\\b", "a\nb", "\t1", "it's", "\"", "$1", "null", "a\0b"),
          List.of(
              "", "é", "e\u0301", "straße", "İi", "ΟΔΟΣ", "ǅ", "ﬁ", "日本語", "😀", "a😀b", "\uFFFD",
              "\uFF5E", "\u00A0a", "٣"),
          List.of("0", "1", "-1", "+7", " 12 ", "007", "100", "-128"),
          List.of(
              "1.5",
              "-0.0",
              ".5",
              "5.",
              "1e2",
              "1E-3",
              "2.5d",
              "0x1p3",
              "1,5",
              "NaN",
              "-inf",
              "Infinity",
              "128",
              "2147483648",
              "9223372036854775808",
              "0.005",
              "1e40",
              "1e-40",
              "-"),
          List.of("true", "FALSE", " t ", "no", "Y", "0", "1", "on"),
          List.of("2024-02-29", "1970-01-01", "1999-12-31", "1582-10-10", "0001-01-01"),
          List.of("2024-03-10 02:30:00", "1969-12-31 23:59:59", "2021-01-03 12:00:00"),
          List.of(
              "2023-02-29",
              "2024",
              "2024-1",
              "2024-1-5",
              " 2024-01-05 x",
              "2024-01-05T",
              "24-01-05",
              "-0044-03-15",
              "+12345-01-01",
              "2024-01-05T10",
              "2024-01-05 1:2",
              "2024/01/05",
              "2024-01-05 10:11:12.",
              "2024-01-05T10:11:12.1234567Z",
              "2024-01-05 10:11:12+5:30",
              "2024-03-31 02:30:00 Europe/Paris",
              "2024-01-05 10:11:12 PST",
              "2024-01-05 24:00:00",
              "2024-01-05 10:11Z",
              "2024-01-05 10:11:12.5",
              "31/01/2024",
              "7 mar 2021 3:04 PM"));

  private static final List<LocalDate> DATES =
      Stream.of(
              "1970-01-01",
              "1969-12-31",
              "2024-02-29",
              "2024-01-31",
              "2021-01-03",
              "2024-12-30",
              "2024-03-10",
              "2023-10-29",
              "1900-01-01",
              "1582-10-10",
              "0001-01-01",
              "9999-12-31")
          .map(LocalDate::parse)
          .toList();

  Type type() {
    return dice.percent(85) ? dice.pick(PLAIN_TYPES) : nestedType();
  }

  private Type nestedType() {
    return switch (dice.between(0, 3)) {
      case 0 -> Type.struct(new Field("p", type()), new Field("q r", type()));
      case 1 -> Type.map(dice.oneOf(Type.STRING, Type.INT, Type.DATE), type());
      default -> Type.array(type());
    };
  }

  /** Values for one column. Tame ones repeat and stay small, so that keys meet and sums fit. */
  Supplier<@Nullable Object> column(Type type) {
    boolean tame = dice.percent(55);
    int nulls = dice.oneOf(0, 15, 15, 40);
    List<String> texts = dice.pick(TEXTS);
    return () ->
        dice.percent(nulls) || type.equals(Type.NULL)
            ? null
            : value(type, tame || dice.percent(40), texts);
  }

  Object value(Type type) {
    return value(type, dice.percent(70), dice.pick(TEXTS));
  }

  private Object value(Type type, boolean tame, List<String> texts) {
    return switch (type.kind()) {
      case BOOLEAN -> dice.percent(50);
      case BYTE -> Byte.valueOf((byte) whole(tame, Byte.MAX_VALUE));
      case SHORT -> Short.valueOf((short) whole(tame, Short.MAX_VALUE));
      case INT -> Integer.valueOf((int) whole(tame, Integer.MAX_VALUE));
      case LONG -> Long.valueOf(whole(tame, Long.MAX_VALUE));
      case FLOAT -> Float.valueOf((float) real(tame));
      case DOUBLE -> Double.valueOf(real(tame));
      case DECIMAL -> decimal((Type.Decimal) type, tame);
      case STRING -> dice.pick(tame ? texts.subList(0, Math.min(5, texts.size())) : texts);
      case BINARY ->
          HexFormat.of().parseHex(dice.oneOf("", "00", "61", "6162", "7f", "80", "c3a9", "ff00"));
      case DATE -> dice.pick(DATES);
      case TIMESTAMP -> dateTime().toInstant(ZoneOffset.UTC);
      case TIMESTAMP_NTZ -> dateTime();
      case ARRAY -> dice.several(0, 3, column(((Type.ArrayOf) type).element()));
      case STRUCT ->
          ((Type.Struct) type).fields().stream().map(field -> column(field.type()).get()).toList();
      case MAP -> map((Type.MapOf) type);
      case NULL -> throw new IllegalArgumentException("Only null has the null type");
    };
  }

  private long whole(boolean tame, long max) {
    return tame
        ? dice.between(-2, 5)
        : dice.oneOf(max, -max - 1, max - 1, max / 2 + 1, 25L, -15L, dice.anyLong());
  }

  private double real(boolean tame) {
    return tame
        ? dice.between(-4, 10) / 2.0
        : dice.oneOf(
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            -0.0,
            0.0,
            0.1,
            2.675,
            1e7,
            1e-4,
            2147483647.5,
            0x1p63,
            1e22,
            Double.MAX_VALUE,
            Double.MIN_VALUE,
            (double) dice.anyLong() / 1e15);
  }

  private BigDecimal decimal(Type.Decimal type, boolean tame) {
    BigInteger bound = BigInteger.TEN.pow(type.precision());
    BigInteger unscaled =
        tame
            ? BigInteger.TEN
                .pow(Math.max(0, type.scale() - 1))
                .multiply(BigInteger.valueOf(5L * dice.between(0, 6)))
            : dice.oneOf(
                bound.subtract(BigInteger.ONE),
                BigInteger.ONE,
                BigInteger.valueOf(Long.MAX_VALUE),
                BigInteger.valueOf(dice.anyLong()).pow(dice.between(1, 2)));
    BigDecimal value = new BigDecimal(unscaled.remainder(bound), type.scale());
    return dice.percent(30) ? value.negate() : value;
  }

  private LocalDateTime dateTime() {
    long micros = dice.oneOf(0L, 1L, 9_000_000_000L, 45_296_120_000L, 86_399_999_999L);
    return dice.pick(DATES).atStartOfDay().plus(micros, ChronoUnit.MICROS);
  }

  private Map<Object, @Nullable Object> map(Type.MapOf type) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    Supplier<@Nullable Object> values = column(type.value());
    dice.several(0, 3, () -> value(type.key())).forEach(key -> map.put(key, values.get()));
    return map;
  }
}
