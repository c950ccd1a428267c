package dev.millrace.examples.tpch.bench;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.concat;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.dateFormat;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.length;
import static dev.millrace.api.frame.Functions.median;
import static dev.millrace.api.frame.Functions.rank;
import static dev.millrace.api.frame.Functions.regexpExtract;
import static dev.millrace.api.frame.Functions.replace;
import static dev.millrace.api.frame.Functions.round;
import static dev.millrace.api.frame.Functions.split;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.toDate;
import static dev.millrace.api.frame.Functions.udf;
import static dev.millrace.api.frame.Functions.upper;
import static dev.millrace.api.frame.Functions.year;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Window;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A use of the portable frame, and the same in DuckDB's SQL, over the table {@code rows}. Results
 * are numbers, to be compared.
 */
record Feature(String name, UnaryOperator<Frame> frame, String sql) {
  static final List<Feature> ALL =
      List.of(
          new Feature(
              "rank in a window",
              rows ->
                  rows.select(
                      rank().over(Window.partitionBy("customer").orderBy("amount")).as("x")),
              "SELECT rank() OVER (PARTITION BY customer ORDER BY amount) FROM rows"),
          new Feature(
              "moving sum in a skewed window",
              rows ->
                  rows.select(
                      sum("amount")
                          .over(Window.partitionBy("skewed").orderBy("id").rowsBetween(-100, 0))
                          .as("x")),
              "SELECT sum(amount) OVER (PARTITION BY skewed ORDER BY id ROWS 100 PRECEDING) FROM rows"),
          new Feature(
              "text functions",
              rows ->
                  rows.select(
                      length(upper(replace(concat(col("code"), col("note")), "a", "xy"))).as("x")),
              "SELECT length(upper(replace(code || note, 'a', 'xy'))) FROM rows"),
          new Feature(
              "regular expression",
              rows -> rows.select(length(regexpExtract(col("code"), "([0-9]+)[a-c]", 1)).as("x")),
              "SELECT length(regexp_extract(code, '([0-9]+)[a-c]', 1)) FROM rows"),
          new Feature(
              "search in long text",
              rows -> rows.filter(col("note").contains("abc")).select("id"),
              "SELECT id FROM rows WHERE contains(note, 'abc')"),
          new Feature(
              "dates as text",
              rows ->
                  rows.select(
                      year(toDate(dateFormat(col("day"), "dd/MM/yyyy"), "dd/MM/yyyy")).as("x")),
              "SELECT year(strptime(strftime(day, '%d/%m/%Y'), '%d/%m/%Y')) FROM rows"),
          new Feature(
              "decimal arithmetic",
              rows ->
                  rows.select(
                      round(col("amount").cast("decimal(12,2)").multiply(new BigDecimal("1.19")), 2)
                          .as("x")),
              "SELECT round(amount::DECIMAL(12,2) * 1.19, 2) FROM rows"),
          new Feature(
              "lambda",
              rows ->
                  rows.select(
                      udf("twice", Long.class, Long.class, id -> id * 2).apply(col("id")).as("x")),
              "SELECT id * 2 FROM rows"),
          new Feature(
              "split and explode",
              rows ->
                  rows.select(explode(split(col("code"), "a")).as("part"))
                      .select(length(col("part")).as("x")),
              "SELECT length(unnest(string_split(code, 'a'))) FROM rows"),
          new Feature(
              "distinct count and median",
              rows -> rows.groupBy("skewed").agg(countDistinct("customer"), median("amount")),
              "SELECT skewed, count(DISTINCT customer), median(amount) FROM rows GROUP BY skewed"),
          new Feature(
              "group by long text",
              rows -> rows.groupBy("note").agg(count().as("x")).select("x"),
              "SELECT count(*) FROM rows GROUP BY note"),
          new Feature(
              "sort by text",
              rows -> rows.orderBy("code").select("id"),
              "SELECT id FROM rows ORDER BY code"),
          new Feature(
              "join on skewed keys",
              rows ->
                  rows.select("skewed", "amount")
                      .join(rows.select(col("id").as("skewed"), col("customer")), "skewed"),
              "SELECT a.skewed, a.amount, b.customer FROM rows a JOIN rows b ON a.skewed = b.id"));
}
