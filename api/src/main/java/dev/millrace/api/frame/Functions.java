package dev.millrace.api.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every function, for {@code import static dev.millrace.api.frame.Functions.*}. Names are Spark's
 * in camel case, and meanings are Spark's in ANSI mode and UTC. A null argument gives null unless
 * said otherwise. An {@code Object} parameter takes an expression or a plain value.
 */
public final class Functions extends SummaryFunctions {
  private Functions() {}

  /**
   * A Java lambda as a function. Its parameters and result are classes that {@link RecordMapping}
   * knows.
   */
  public static <A, R> UserFunction udf(
      String name, Class<A> a, Class<R> result, UserFunction.Of1<A, R> lambda) {
    return UserFunction.of(name, List.of(a), result, values -> lambda.apply(argument(values, 0)));
  }

  public static <A, B, R> UserFunction udf(
      String name, Class<A> a, Class<B> b, Class<R> result, UserFunction.Of2<A, B, R> lambda) {
    return UserFunction.of(
        name,
        List.of(a, b),
        result,
        values -> lambda.apply(argument(values, 0), argument(values, 1)));
  }

  public static <A, B, C, R> UserFunction udf(
      String name,
      Class<A> a,
      Class<B> b,
      Class<C> c,
      Class<R> result,
      UserFunction.Of3<A, B, C, R> lambda) {
    return UserFunction.of(
        name,
        List.of(a, b, c),
        result,
        values -> lambda.apply(argument(values, 0), argument(values, 1), argument(values, 2)));
  }

  // Values were converted to the declared classes, and are null only if the user asked for nulls.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  private static <T> T argument(List<@Nullable Object> values, int position) {
    return (T) values.get(position);
  }
}
