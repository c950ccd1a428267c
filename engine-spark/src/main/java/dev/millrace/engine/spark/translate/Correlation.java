package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Type;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.aggregate.Corr;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Spark's corr, with a failure that names the expression and does not depend on how the rows are
 * partitioned.
 */
public final class Correlation extends AdaptedAggregate<Corr> {
  public Correlation(Expression x, Expression y, String text) {
    super(new Corr(x, y, true), text);
  }

  /** Merging into an empty buffer would round the means, and a constant would then seem to vary. */
  @Override
  public Seq<Expression> mergeExpressions() {
    Seq<Expression> merged = super.mergeExpressions();
    return Catalyst.seq(
        IntStream.range(0, merged.size())
            .mapToObj(
                i -> new If(hasCount(0), inputAggBufferAttributes().apply(i), merged.apply(i)))
            .toList());
  }

  @Override
  public Expression evaluateExpression() {
    Expression spread = new Sqrt(new Multiply(inner.xMk(), inner.yMk(), Catalyst.ANSI));
    return new If(
        new Or(hasCount(0), hasCount(1)),
        Catalyst.literal(null, Type.DOUBLE),
        new Guarded(new Divide(inner.ck(), spread, Catalyst.ANSI), text));
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new Correlation(children.head(), children.last(), text);
  }

  private Expression hasCount(double count) {
    return new EqualTo(inner.n(), Catalyst.literal(count, Type.DOUBLE));
  }
}
