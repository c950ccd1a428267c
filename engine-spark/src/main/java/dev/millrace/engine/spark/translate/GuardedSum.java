package dev.millrace.engine.spark.translate;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Spark's sum, step for step, with an overflow that names the expression. */
public final class GuardedSum extends AdaptedAggregate<Sum> {
  public GuardedSum(Expression child, String text) {
    super(new Sum(child, Catalyst.ANSI), text);
  }

  @Override
  public Seq<Expression> updateExpressions() {
    return guard(super.updateExpressions());
  }

  @Override
  public Seq<Expression> mergeExpressions() {
    return guard(super.mergeExpressions());
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new GuardedSum(children.head(), text);
  }

  private Seq<Expression> guard(Seq<Expression> steps) {
    return Catalyst.seq(
        Catalyst.list(steps).stream().map(step -> new Guarded(step, text)).toList());
  }
}
