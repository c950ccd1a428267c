package dev.millrace.sql.function;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.plan.ScalarFunction;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A function whose arguments go to one {@link ScalarFunction} as they are. */
record DirectFunction(ScalarFunction function, int arguments) implements SqlFunction {
  private static final int ANY = -1;

  static Map<String, SqlFunction> byName() {
    Map<String, SqlFunction> all = new HashMap<>();
    add(all, 1, "abs floor ceil sqrt exp ln log10 log2 signum sin cos tan asin acos atan");
    add(all, 1, "length upper lower initcap reverse md5 sha1 crc32 hex base64");
    add(all, 1, "year quarter month hour minute second last_day unix_micros timestamp_micros");
    add(all, 1, "to_json raise_error size array_distinct map_keys map_values");
    add(all, 1, "ceiling=ceil sign=signum negative=negate sha=sha1 ucase=upper lcase=lower");
    add(
        all,
        1,
        "len=length char_length=length character_length=length array_size=size cardinality=size");
    add(all, 1, "isnull=is_null isnotnull=is_not_null isnan=is_nan");
    add(
        all,
        1,
        "day=day_of_month dayofmonth=day_of_month dayofweek=day_of_week dayofyear=day_of_year weekofyear=week_of_year");
    add(
        all,
        2,
        "pow atan2 contains instr repeat like rlike split sha2 date_add add_months date_diff date_format");
    add(all, 2, "get_json_object element_at try_element_at array_contains");
    add(
        all,
        2,
        "power=pow mod=remainder startswith=starts_with endswith=ends_with regexp=rlike regexp_like=rlike");
    add(
        all,
        2,
        "dateadd=date_add datediff=date_diff equal_null=eq_null_safe nvl=coalesce ifnull=coalesce");
    add(all, 3, "translate regexp_replace make_date if=case iff=case");
    add(all, ANY, "coalesce greatest least array map");
    return all;
  }

  @Override
  public Expr apply(Call call) {
    return Expressions.call(
        function,
        arguments == ANY ? call.all() : IntStream.range(0, arguments).mapToObj(call::get).toList());
  }

  /** Each name is that of a {@link ScalarFunction}, or stands for the one after its {@code =}. */
  private static void add(Map<String, SqlFunction> all, int arguments, String names) {
    for (String entry : names.split(" ", -1)) {
      String[] pair = entry.split("=", -1);
      all.put(
          pair[0],
          new DirectFunction(
              ScalarFunction.valueOf(pair[pair.length - 1].toUpperCase(Locale.ROOT)), arguments));
    }
  }
}
