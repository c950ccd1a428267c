package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.udf;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.UserFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.Objects;

/** Java lambdas as functions. */
final class LambdaCases extends Topic {
  private record Place(String city, int zip) {}

  @Override
  void define() {
    String mark = "!";
    UserFunction shout = udf("shout", String.class, String.class, text -> text + mark);
    UserFunction orNone =
        udf("orNone", String.class, String.class, text -> Objects.requireNonNullElse(text, "none"));
    UserFunction later =
        udf("later", LocalDate.class, Long.class, LocalDate.class, LocalDate::plusWeeks);
    UserFunction third =
        udf(
            "third",
            BigDecimal.class,
            BigDecimal.class,
            amount -> amount.divide(BigDecimal.valueOf(3), MathContext.DECIMAL64));
    UserFunction place =
        udf(
            "place",
            String.class,
            Integer.class,
            Boolean.class,
            Place.class,
            (city, zip, known) -> known ? new Place(city, zip) : null);
    UserFunction label =
        udf("label", Place.class, String.class, home -> home.zip() + " " + home.city());
    Expr home = place.apply(col("text"), col("n"), lit(true));
    over(
            "text: string, n: int, day: date, amount: decimal(5,2)",
            of("né", 2, "2024-02-20", "2.00"),
            of(null, null, null, null))
        .expect(shout.apply(col("text")), "string", "né!", null)
        .expect(orNone.acceptingNulls().apply(col("text")), "string", "né", "none")
        .expect(later.apply(col("day"), col("n")), "date", "2024-03-05", null)
        .expect(
            third.returning(Type.decimal(5, 3)).apply(col("amount")), "decimal(5,3)", "0.667", null)
        .expect(home, "struct<city:string,zip:int>", of("né", 2), null)
        .expect(label.apply(home), "string", "2 né", null);

    UserFunction parse = udf("parse", String.class, Integer.class, Integer::valueOf);
    Frame texts = table("text: string", of("1"), of("x"));
    fails(texts, parse.apply(col("text")), DataException.Kind.USER_FUNCTION, "parse('x')");
    gives(
        "a filter guards a lambda",
        texts.filter(col("text").ne("x")).filter(parse.apply(col("text")).gt(0)),
        "text: string",
        of("1"));
  }
}
