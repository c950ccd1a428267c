package dev.millrace.engine.spark.translate;

import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Spark's sum, step for step, with an overflow that names the expression. */
public final class GuardedSum extends DeclarativeAggregate {
  private final Sum sum;
  private final String text;

  public GuardedSum(Expression child, String text) {
    this.sum = new Sum(child, Catalyst.ANSI);
    this.text = text;
  }

  @Override
  public Seq<AttributeReference> aggBufferAttributes() {
    return sum.aggBufferAttributes();
  }

  @Override
  public Seq<Expression> initialValues() {
    return sum.initialValues();
  }

  @Override
  public Seq<Expression> updateExpressions() {
    return guard(sum.updateExpressions(), step -> step);
  }

  @Override
  public Seq<Expression> mergeExpressions() {
    return guard(sum.mergeExpressions(), this::withOwnInputs);
  }

  @Override
  public Expression evaluateExpression() {
    return new Guarded(sum.evaluateExpression(), text);
  }

  @Override
  public Seq<Expression> children() {
    return sum.children();
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new GuardedSum(children.head(), text);
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public DataType dataType() {
    return sum.dataType();
  }

  @Override
  public String prettyName() {
    return "sum";
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int position) {
    return position == 0 ? sum.child() : text;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof GuardedSum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GuardedSum guarded && sum.equals(guarded.sum);
  }

  @Override
  public int hashCode() {
    return sum.hashCode();
  }

  private Seq<Expression> guard(Seq<Expression> steps, UnaryOperator<Expression> adapt) {
    return Catalyst.seq(
        Catalyst.list(steps).stream().map(step -> new Guarded(adapt.apply(step), text)).toList());
  }

  /**
   * Spark hands the other partition's buffer to this object's attributes, not to the inner sum's.
   */
  private Expression withOwnInputs(Expression step) {
    int position = Catalyst.<Expression>list(sum.inputAggBufferAttributes()).indexOf(step);
    return position >= 0
        ? inputAggBufferAttributes().apply(position)
        : step.mapChildren(this::withOwnInputs);
  }
}
