package dev.millrace.engine.spark.translate;

import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * One of Spark's aggregates with some steps changed. A subclass is made from the children and then
 * the text.
 */
public abstract class AdaptedAggregate<A extends DeclarativeAggregate>
    extends DeclarativeAggregate {
  final A inner;

  /** The expression as it was written, for messages. */
  final String text;

  AdaptedAggregate(A inner, String text) {
    this.inner = inner;
    this.text = text;
  }

  @Override
  public Seq<AttributeReference> aggBufferAttributes() {
    return inner.aggBufferAttributes();
  }

  @Override
  public Seq<Expression> initialValues() {
    return inner.initialValues();
  }

  @Override
  public Seq<Expression> updateExpressions() {
    return inner.updateExpressions();
  }

  @Override
  public Seq<Expression> mergeExpressions() {
    return Catalyst.seq(
        Catalyst.list(inner.mergeExpressions()).stream().map(this::withOwnInputs).toList());
  }

  @Override
  public Expression evaluateExpression() {
    return new Guarded(inner.evaluateExpression(), text);
  }

  @Override
  public Seq<Expression> children() {
    return inner.children();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public DataType dataType() {
    return inner.dataType();
  }

  @Override
  public String prettyName() {
    return inner.prettyName();
  }

  @Override
  public int productArity() {
    return children().size() + 1;
  }

  @Override
  public Object productElement(int position) {
    return position < children().size() ? children().apply(position) : text;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof AdaptedAggregate;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AdaptedAggregate<?> adapted && inner.equals(adapted.inner);
  }

  @Override
  public int hashCode() {
    return inner.hashCode();
  }

  /**
   * Spark hands the other partition's buffer to this object's attributes, not to the inner one's.
   */
  private Expression withOwnInputs(Expression step) {
    int position = Catalyst.<Expression>list(inner.inputAggBufferAttributes()).indexOf(step);
    return position >= 0
        ? inputAggBufferAttributes().apply(position)
        : step.mapChildren(this::withOwnInputs);
  }
}
