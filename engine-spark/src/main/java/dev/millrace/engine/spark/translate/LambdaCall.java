package dev.millrace.engine.spark.translate;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.engine.spark.value.SparkValues;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.types.ObjectType;
import org.jspecify.annotations.Nullable;

/** A user's lambda as an object that generated code calls with a struct of its arguments. */
public record LambdaCall(String name, Term.Lambda.Body body, Type.Struct parameters, Type result)
    implements Serializable {
  static Expression of(Term.Lambda lambda, List<Expression> arguments) {
    Schema parameters =
        new Schema(
            IntStream.range(0, arguments.size())
                .mapToObj(i -> new Field("_" + i, lambda.arguments().get(i).type()))
                .toList());
    LambdaCall target =
        new LambdaCall(
            lambda.name(), lambda.body(), new Type.Struct(parameters.fields()), lambda.type());
    return new Invoke(
        new Literal(target, new ObjectType(LambdaCall.class)),
        "call",
        SparkTypes.toSpark(lambda.type()),
        Catalyst.seq(List.of(Catalyst.struct(parameters.names(), arguments))),
        Catalyst.none(),
        false,
        true,
        true);
  }

  public @Nullable Object call(InternalRow arguments) {
    List<?> values = (List<?>) requireNonNull(SparkValues.fromCatalyst(arguments, parameters));
    return SparkValues.toCatalyst(
        body.apply(Collections.<@Nullable Object>unmodifiableList(values)), result);
  }

  @Override
  public String toString() {
    return name;
  }
}
