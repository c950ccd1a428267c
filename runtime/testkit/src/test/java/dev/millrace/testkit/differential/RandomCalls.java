package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.api.frame.Functions.abs;
import static dev.millrace.api.frame.Functions.acos;
import static dev.millrace.api.frame.Functions.addMonths;
import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.arrayContains;
import static dev.millrace.api.frame.Functions.arrayDistinct;
import static dev.millrace.api.frame.Functions.asin;
import static dev.millrace.api.frame.Functions.atan;
import static dev.millrace.api.frame.Functions.atan2;
import static dev.millrace.api.frame.Functions.base64;
import static dev.millrace.api.frame.Functions.bround;
import static dev.millrace.api.frame.Functions.ceil;
import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.concat;
import static dev.millrace.api.frame.Functions.concatWs;
import static dev.millrace.api.frame.Functions.cos;
import static dev.millrace.api.frame.Functions.crc32;
import static dev.millrace.api.frame.Functions.dateAdd;
import static dev.millrace.api.frame.Functions.dateDiff;
import static dev.millrace.api.frame.Functions.dateFormat;
import static dev.millrace.api.frame.Functions.dateSub;
import static dev.millrace.api.frame.Functions.dateTrunc;
import static dev.millrace.api.frame.Functions.dayOfMonth;
import static dev.millrace.api.frame.Functions.dayOfWeek;
import static dev.millrace.api.frame.Functions.dayOfYear;
import static dev.millrace.api.frame.Functions.elementAt;
import static dev.millrace.api.frame.Functions.exp;
import static dev.millrace.api.frame.Functions.floor;
import static dev.millrace.api.frame.Functions.fromUtcTimestamp;
import static dev.millrace.api.frame.Functions.greatest;
import static dev.millrace.api.frame.Functions.hex;
import static dev.millrace.api.frame.Functions.hour;
import static dev.millrace.api.frame.Functions.iff;
import static dev.millrace.api.frame.Functions.initcap;
import static dev.millrace.api.frame.Functions.instr;
import static dev.millrace.api.frame.Functions.lastDay;
import static dev.millrace.api.frame.Functions.least;
import static dev.millrace.api.frame.Functions.left;
import static dev.millrace.api.frame.Functions.length;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.log;
import static dev.millrace.api.frame.Functions.log10;
import static dev.millrace.api.frame.Functions.log2;
import static dev.millrace.api.frame.Functions.lower;
import static dev.millrace.api.frame.Functions.lpad;
import static dev.millrace.api.frame.Functions.ltrim;
import static dev.millrace.api.frame.Functions.makeDate;
import static dev.millrace.api.frame.Functions.map;
import static dev.millrace.api.frame.Functions.mapKeys;
import static dev.millrace.api.frame.Functions.mapValues;
import static dev.millrace.api.frame.Functions.md5;
import static dev.millrace.api.frame.Functions.minute;
import static dev.millrace.api.frame.Functions.month;
import static dev.millrace.api.frame.Functions.nanvl;
import static dev.millrace.api.frame.Functions.nullif;
import static dev.millrace.api.frame.Functions.nvl;
import static dev.millrace.api.frame.Functions.pmod;
import static dev.millrace.api.frame.Functions.pow;
import static dev.millrace.api.frame.Functions.quarter;
import static dev.millrace.api.frame.Functions.raiseError;
import static dev.millrace.api.frame.Functions.regexpExtract;
import static dev.millrace.api.frame.Functions.regexpExtractAll;
import static dev.millrace.api.frame.Functions.regexpReplace;
import static dev.millrace.api.frame.Functions.repeat;
import static dev.millrace.api.frame.Functions.replace;
import static dev.millrace.api.frame.Functions.reverse;
import static dev.millrace.api.frame.Functions.right;
import static dev.millrace.api.frame.Functions.round;
import static dev.millrace.api.frame.Functions.rpad;
import static dev.millrace.api.frame.Functions.rtrim;
import static dev.millrace.api.frame.Functions.second;
import static dev.millrace.api.frame.Functions.sha1;
import static dev.millrace.api.frame.Functions.sha2;
import static dev.millrace.api.frame.Functions.signum;
import static dev.millrace.api.frame.Functions.sin;
import static dev.millrace.api.frame.Functions.size;
import static dev.millrace.api.frame.Functions.sortArray;
import static dev.millrace.api.frame.Functions.split;
import static dev.millrace.api.frame.Functions.splitPart;
import static dev.millrace.api.frame.Functions.sqrt;
import static dev.millrace.api.frame.Functions.struct;
import static dev.millrace.api.frame.Functions.substring;
import static dev.millrace.api.frame.Functions.tan;
import static dev.millrace.api.frame.Functions.timestampAdd;
import static dev.millrace.api.frame.Functions.timestampDiff;
import static dev.millrace.api.frame.Functions.timestampMicros;
import static dev.millrace.api.frame.Functions.timestampSeconds;
import static dev.millrace.api.frame.Functions.toTimestamp;
import static dev.millrace.api.frame.Functions.toUtcTimestamp;
import static dev.millrace.api.frame.Functions.translate;
import static dev.millrace.api.frame.Functions.trim;
import static dev.millrace.api.frame.Functions.trunc;
import static dev.millrace.api.frame.Functions.tryDivide;
import static dev.millrace.api.frame.Functions.tryElementAt;
import static dev.millrace.api.frame.Functions.tryToTimestamp;
import static dev.millrace.api.frame.Functions.unixMicros;
import static dev.millrace.api.frame.Functions.unixTimestamp;
import static dev.millrace.api.frame.Functions.upper;
import static dev.millrace.api.frame.Functions.weekOfYear;
import static dev.millrace.api.frame.Functions.when;
import static dev.millrace.api.frame.Functions.year;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Type;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One random call of a scalar function. Its types may not fit, and its data may make it fail. */
final class RandomCalls {
  private final Ingredients x;
  private final Dice dice;

  RandomCalls(Ingredients ingredients) {
    this.x = ingredients;
    this.dice = ingredients.dice();
  }

  Expr next() {
    return dice.<Supplier<Expr>>oneOf(
            this::arithmetic,
            this::arithmetic,
            this::maths,
            this::comparison,
            this::choice,
            this::cast,
            this::cast,
            this::text,
            this::text,
            this::pattern,
            this::time,
            this::time,
            this::nested,
            new RandomNestedCalls(x)::next)
        .get();
  }

  private Expr arithmetic() {
    Expr a = x.number();
    Expr b = x.alike();
    int digits = dice.oneOf(-20, -2, -1, 0, 1, 2, 7);
    return dice.oneOf(
        a.plus(b),
        a.minus(b),
        a.multiply(b),
        a.divide(b),
        a.mod(b),
        pmod(a, b),
        tryDivide(a, b),
        a.negate(),
        abs(a),
        round(a, digits),
        bround(a, digits),
        floor(a),
        ceil(a));
  }

  private Expr maths() {
    Expr a = x.number();
    return dice.oneOf(
        sqrt(a),
        exp(a),
        log(a),
        log10(a),
        log2(a),
        signum(a),
        sin(a),
        cos(a),
        tan(a),
        asin(a),
        acos(a),
        atan(a),
        pow(a, x.number()),
        atan2(a, x.number()),
        a.isNaN(),
        nanvl(a, 0));
  }

  private Expr comparison() {
    Expr a = x.comparable();
    List<@Nullable Object> choices = dice.several(1, dice.oneOf(3, 14), x::constant);
    Expr b = x.alike();
    return dice.oneOf(
        a.eq(b),
        a.ne(b),
        a.lt(b),
        a.le(b),
        a.gt(b),
        a.ge(b),
        a.eqNullSafe(b),
        a.isIn(choices),
        a.isIn(choices).not(),
        a.isNull(),
        a.isNotNull(),
        a.between(b, x.alike()));
  }

  private Expr choice() {
    Expr p = x.condition();
    Expr q = x.condition();
    Expr n = x.number();
    Expr t = x.text();
    Expr a = x.any();
    Expr b = x.alike();
    return dice.oneOf(
        p.and(q),
        p.or(q),
        p.not(),
        when(p, a),
        when(p, a).otherwise(b),
        when(p, a).when(q, b).otherwise(x.alike()),
        coalesce(a, b),
        nullif(a, b),
        nvl(a, b),
        iff(p, a, b),
        when(p, raiseError(t)).otherwise(a),
        greatest(a, b),
        least(a, b, x.alike()),
        n.ne(0).and(lit(1).divide(n).gt(0.3)),
        when(t.tryCast(Type.INT).isNotNull(), t.cast(Type.INT)).otherwise(-1));
  }

  private Expr cast() {
    Expr a = dice.percent(30) ? x.text() : x.any();
    Type type = dice.percent(15) ? Type.STRING : x.values().type();
    return dice.percent(50) ? a.cast(type) : a.tryCast(type);
  }

  private Expr text() {
    Expr a = dice.percent(90) ? x.text() : x.any();
    Expr b = dice.percent(50) ? x.text() : lit(dice.oneOf("", "a", "b", " ", "0", "😀", "é"));
    Expr n = x.small();
    Expr bytes = x.bytes();
    return dice.oneOf(
        length(bytes),
        upper(a),
        lower(a),
        trim(a),
        ltrim(a),
        rtrim(a),
        reverse(a),
        initcap(a),
        translate(a, "ab😀", "x😀"),
        substring(a, n, x.small()),
        substring(a, x.integer(), x.integer()),
        left(a, n),
        right(a, n),
        concat(a, b),
        concatWs("-", a, b, split(a, ",")),
        a.contains(b),
        a.startsWith(b),
        a.endsWith(b),
        instr(a, b),
        replace(a, b, x.text()),
        lpad(a, n, b),
        rpad(a, n, b),
        repeat(a, n),
        md5(bytes),
        sha1(bytes),
        sha2(bytes, dice.oneOf(224, 256, 384, 512)),
        crc32(bytes),
        hex(bytes),
        base64(bytes),
        udf("half", String.class, String.class, RandomCalls::half).apply(a));
  }

  private static String half(String text) {
    return text.substring(text.offsetByCodePoints(0, 1)) + text.length() / 2;
  }

  private Expr pattern() {
    Expr a = x.text();
    String like =
        String.join(
            "",
            dice.several(
                0,
                4,
                () -> dice.oneOf("%", "%", "_", "a", "b", "0", "😀", "\\%", "\\_", "\\\\", ".")));
    String regex =
        dice.oneOf("(a)", "(\\d+)", "([, -])", "^(.)", "(.)$", "(x)?", "(?i)(A|é)b*", "(\\s*)");
    return dice.oneOf(
        a.like(like),
        a.like(like),
        a.ilike(like),
        a.rlike(regex),
        split(a, regex),
        split(a, ""),
        splitPart(a, "-", dice.oneOf(1, 2, -1)),
        regexpExtract(a, regex, dice.between(0, 1)),
        regexpExtractAll(a, regex, dice.between(0, 1)),
        regexpReplace(a, regex, dice.oneOf("", "<$1>", "\\$", "😀")));
  }

  private Expr time() {
    Expr a = x.moment();
    Expr n = dice.percent(80) ? x.small() : x.integer();
    String unit = dice.oneOf("year", "quarter", "month", "week", "day", "hour", "minute", "second");
    String zone = dice.oneOf("UTC", "America/New_York", "Europe/Paris", "Asia/Kathmandu", "-03:30");
    String written =
        dice.oneOf(
            "yyyy-MM-dd HH:mm:ss.SSSSSS",
            "EEE, d MMM yy h:mm a",
            "yyyy G QQQ D",
            "'y''s' y VV XXX z",
            "MMMM EEEE k K");
    String read =
        dice.oneOf(
            "yyyy-MM-dd",
            "yyyy-MM-dd HH:mm:ss",
            "yyyy-M-d[ HH:mm:ss[.SSS]]",
            "dd/MM/yyyy",
            "d MMM yyyy h:mm a",
            "yyyy-DDD",
            "yy",
            "yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
    return dice.oneOf(
        year(a),
        quarter(a),
        month(a),
        dayOfMonth(a),
        dayOfWeek(a),
        dayOfYear(a),
        weekOfYear(a),
        hour(a),
        minute(a),
        second(a),
        dateAdd(a, n),
        dateSub(a, n),
        addMonths(a, n),
        dateDiff(a, x.moment()),
        lastDay(a),
        makeDate(year(a), x.small(), dayOfMonth(a)),
        trunc(a, dice.oneOf("year", "quarter", "month", "week")),
        dateTrunc(unit, a),
        timestampAdd(dice.oneOf("day", "hour", "second"), n, a),
        timestampDiff("hour", a, x.moment()),
        dateFormat(a, written),
        toTimestamp(x.text(), read),
        tryToTimestamp(x.text(), read),
        toTimestamp(dateFormat(a, read), read),
        unixMicros(a),
        unixTimestamp(a),
        timestampMicros(x.integer()),
        timestampSeconds(n),
        fromUtcTimestamp(a, zone),
        toUtcTimestamp(a, zone));
  }

  private Expr nested() {
    Expr array = x.of(Type.Kind.ARRAY);
    Expr map = dice.percent(60) ? x.of(Type.Kind.MAP) : map(lit("a"), x.any(), lit("b"), x.alike());
    Expr struct =
        dice.percent(60) ? x.of(Type.Kind.STRUCT) : struct(x.any().as("p"), x.any().as("q r"));
    Expr key = dice.oneOf(x.text(), x.integer(), lit("a"));
    Expr a = x.any();
    Expr b = x.alike();
    return dice.oneOf(
        array(a, b),
        struct(a.as("p"), b.as("q r")),
        map(a, x.any(), b, x.alike()),
        map,
        struct.getField(dice.oneOf("p", "q r")),
        elementAt(array, x.small()),
        tryElementAt(array, x.small()),
        array.getItem(0),
        elementAt(map, key),
        tryElementAt(map, key),
        size(array),
        size(map),
        arrayContains(array, a),
        arrayContains(array(a, b), a),
        sortArray(array),
        arrayDistinct(array),
        mapKeys(map),
        mapValues(map));
  }
}
