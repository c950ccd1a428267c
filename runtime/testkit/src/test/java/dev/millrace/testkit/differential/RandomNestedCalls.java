package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.dateAdd;
import static dev.millrace.api.frame.Functions.exists;
import static dev.millrace.api.frame.Functions.extract;
import static dev.millrace.api.frame.Functions.filter;
import static dev.millrace.api.frame.Functions.fromJson;
import static dev.millrace.api.frame.Functions.fromUtcTimestamp;
import static dev.millrace.api.frame.Functions.getJsonObject;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.sequence;
import static dev.millrace.api.frame.Functions.struct;
import static dev.millrace.api.frame.Functions.timestampAdd;
import static dev.millrace.api.frame.Functions.toDate;
import static dev.millrace.api.frame.Functions.toJson;
import static dev.millrace.api.frame.Functions.toUtcTimestamp;
import static dev.millrace.api.frame.Functions.transform;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Type;
import java.util.function.Supplier;

/**
 * One random call over an array's elements, of JSON or of a sequence, or with a zone from a column.
 */
final class RandomNestedCalls {
  private final Ingredients x;
  private final Dice dice;

  RandomNestedCalls(Ingredients ingredients) {
    this.x = ingredients;
    this.dice = ingredients.dice();
  }

  Expr next() {
    return dice.<Supplier<Expr>>oneOf(this::elements, this::json, this::series, this::zoned).get();
  }

  private Expr elements() {
    Expr a = x.comparable();
    Expr array = dice.percent(50) ? array(a, x.alike(), x.alike()) : x.of(Type.Kind.ARRAY);
    Expr p = x.condition();
    return dice.oneOf(
        transform(array, element -> when(p, element)),
        transform(array, (element, i) -> struct(element.cast(Type.STRING).as("p"), i.as("q r")))
            .getField("p"),
        transform(array, outer -> filter(array, inner -> inner.lt(outer))),
        filter(array, element -> element.le(a)),
        filter(array, (element, i) -> i.eq(1).or(p)),
        exists(array, element -> element.gt(a)),
        exists(array, element -> lit(1).divide(element).gt(0)));
  }

  private Expr json() {
    RandomJson random = new RandomJson(dice);
    Type type = random.type();
    Expr written = toJson(struct(x.any().as("p"), x.any().as("q r")));
    Expr text =
        dice.percent(30)
            ? written
            : when(x.condition(), random.text(type)).otherwise(random.text(type));
    return dice.oneOf(written, fromJson(text, type), getJsonObject(text, random.path()));
  }

  private Expr series() {
    Expr moment = x.moment();
    Expr step = x.small();
    return dice.oneOf(
        sequence(x.small(), x.small()),
        sequence(x.small(), x.small(), step),
        sequence(moment, dateAdd(moment, x.small())),
        sequence(
            toDate(moment),
            dateAdd(moment, x.small().multiply(20)),
            step,
            dice.oneOf("month", "week")),
        sequence(moment, timestampAdd("day", 1, moment), step, "hour"));
  }

  private Expr zoned() {
    Expr moment = x.moment();
    Expr zone =
        when(x.condition(), dice.oneOf("America/New_York", "PST", "+5:3", "Mars", ""))
            .otherwise("Asia/Kathmandu");
    return dice.oneOf(
        fromUtcTimestamp(moment, zone),
        toUtcTimestamp(moment, zone),
        extract(dice.oneOf("yearofweek", "dow_iso", "second"), moment));
  }
}
