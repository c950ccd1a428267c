package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.ArrayJoin;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/**
 * LISTAGG as a list that is collected, sorted and joined. Spark's own takes no order over a window.
 */
final class JoinedValues {
  private JoinedValues() {}

  /** The keys of the call's order, the last of which is the value; null for a null value. */
  static Expression entry(AggregateCall call, List<Expression> arguments) {
    List<Expression> keys =
        call.order().stream()
            .map(key -> arguments.get(call.arguments().indexOf(key.term())))
            .toList();
    Expression entry =
        Catalyst.struct(IntStream.range(0, keys.size()).mapToObj(i -> "_" + i).toList(), keys);
    return new If(new IsNull(arguments.get(0)), new Literal(null, entry.dataType()), entry);
  }

  static Expression join(AggregateCall call, Expression entries) {
    List<SortKey> keys = call.order();
    DataType entryType = ((ArrayType) entries.dataType()).elementType();
    NamedLambdaVariable left = Catalyst.variable("left", entryType);
    NamedLambdaVariable right = Catalyst.variable("right", entryType);
    Expression comparison = number(0);
    for (int i = keys.size() - 1; i >= 0; i--) {
      Expression a = field(left, i);
      Expression b = field(right, i);
      int nullSide = keys.get(i).nullsFirst() ? -1 : 1;
      int lesserSide = keys.get(i).ascending() ? -1 : 1;
      Expression ofValues = new If(new LessThan(a, b), number(lesserSide), number(-lesserSide));
      comparison =
          new If(
              new EqualNullSafe(a, b),
              comparison,
              new If(
                  new IsNull(a),
                  number(nullSide),
                  new If(new IsNull(b), number(-nullSide), ofValues)));
    }
    Expression sorted =
        new ArraySort(
            entries,
            new LambdaFunction(comparison, Catalyst.seq(List.of(left, right)), false),
            false);
    NamedLambdaVariable entry = Catalyst.variable("entry", entryType);
    Expression values =
        new ArrayTransform(
            sorted,
            new LambdaFunction(field(entry, keys.size() - 1), Catalyst.seq(List.of(entry)), false));
    Expression separator =
        Catalyst.literal(((Term.Literal) call.arguments().get(1)).value(), Type.STRING);
    return new If(
        new EqualTo(new Size(entries, false), number(0)),
        Catalyst.literal(null, Type.STRING),
        new ArrayJoin(values, separator));
  }

  private static Expression field(Expression struct, int position) {
    return new GetStructField(struct, position, Option.empty());
  }

  private static Expression number(int value) {
    return Catalyst.literal(value, Type.INT);
  }
}
