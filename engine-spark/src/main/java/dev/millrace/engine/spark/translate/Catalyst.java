package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.SortKey;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.engine.spark.value.SparkValues;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Short forms of Catalyst's constructors, whose defaults Java cannot see. */
final class Catalyst {
  static final Option<String> UTC = Option.apply("UTC");
  static final NumericEvalContext ANSI = new NumericEvalContext(EvalMode.ANSI(), true);

  static final NumericEvalContext WRAPPING = new NumericEvalContext(EvalMode.LEGACY(), true);

  private Catalyst() {}

  static <T> Seq<T> seq(List<? extends T> values) {
    return CollectionConverters.asScala(new ArrayList<T>(values)).toIndexedSeq();
  }

  static <T> List<T> list(Seq<? extends T> values) {
    return List.copyOf(CollectionConverters.asJava(values));
  }

  static <T> Seq<T> none() {
    return seq(List.of());
  }

  static Alias alias(Expression value, String name) {
    return new Alias(value, name, NamedExpression.newExprId(), none(), Option.empty(), none());
  }

  static NamedLambdaVariable variable(String name, DataType type) {
    return new NamedLambdaVariable(
        name, type, true, NamedExpression.newExprId(), new AtomicReference<>());
  }

  static Expression cast(Expression value, Type type) {
    DataType target = SparkTypes.toSpark(type);
    return value.dataType().equals(target) ? value : new Cast(value, target, UTC, EvalMode.ANSI());
  }

  static Literal literal(@Nullable Object value, Type type) {
    return new Literal(SparkValues.toCatalyst(value, type), SparkTypes.toSpark(type));
  }

  static Expression struct(List<String> names, List<Expression> values) {
    List<Expression> parts = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      parts.add(literal(names.get(i), Type.STRING));
      parts.add(values.get(i));
    }
    return new CreateNamedStruct(seq(parts));
  }

  static SortOrder order(Expression value, SortKey key) {
    return new SortOrder(
        value,
        key.ascending() ? Ascending$.MODULE$ : Descending$.MODULE$,
        key.nullsFirst() ? NullsFirst$.MODULE$ : NullsLast$.MODULE$,
        none());
  }

  /** A call of a static method that gives no null, unless an argument is null. */
  static Expression invoke(
      Class<?> owner, String method, DataType result, List<Expression> arguments) {
    return new StaticInvoke(
        owner, result, method, seq(arguments), none(), true, false, true, Option.empty());
  }

  static AttributeReference attribute(String name, DataType type, boolean nullable) {
    return new AttributeReference(
        name, type, nullable, Metadata.empty(), NamedExpression.newExprId(), none());
  }
}
