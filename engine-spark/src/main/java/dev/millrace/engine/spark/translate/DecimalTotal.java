package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Type;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A sum or an average of decimals in two longs, where Spark's own makes a {@code BigDecimal} for
 * each step. The decimal itself is computed only in the rows whose unscaled value is too wide.
 */
public final class DecimalTotal extends DeclarativeAggregate {
  private final Expression value;
  private final Expression unscaled;
  private final Kind kind;

  /** The expression as it was written, for messages. */
  private final String text;

  private final AttributeReference high = Catalyst.attribute("high", DataTypes.LongType, false);
  private final AttributeReference low = Catalyst.attribute("low", DataTypes.LongType, false);
  private final AttributeReference count = Catalyst.attribute("count", DataTypes.LongType, false);

  /** What is made of the values. */
  public record Kind(boolean averages, DecimalType result) implements Serializable {}

  public DecimalTotal(Expression value, Expression unscaled, Kind kind, String text) {
    this.value = value;
    this.unscaled = unscaled;
    this.kind = kind;
    this.text = text;
  }

  @Override
  public Seq<AttributeReference> aggBufferAttributes() {
    return Catalyst.seq(List.of(high, low, count));
  }

  @Override
  public Seq<Expression> initialValues() {
    return Catalyst.seq(List.of(number(0), number(0), number(0)));
  }

  @Override
  public Seq<Expression> updateExpressions() {
    Expression known = new Coalesce(Catalyst.seq(List.of(unscaled, number(0))));
    return plus(
        half("high", known, new ShiftRight(known, integer(Long.SIZE - 1))),
        half("low", known, known),
        new If(new IsNull(unscaled), number(0), number(1)));
  }

  private Expression half(String which, Expression known, Expression ofLong) {
    return unscaled instanceof UnscaledValue
        ? ofLong
        : new If(
            new EqualTo(known, number(Unscaled.TOO_WIDE)),
            new KnownNotNull(
                Catalyst.invoke(
                    Unscaled.class, which, DataTypes.LongType, List.of(value, scale()))),
            ofLong);
  }

  @Override
  public Seq<Expression> mergeExpressions() {
    Seq<AttributeReference> other = inputAggBufferAttributes();
    return plus(other.apply(0), other.apply(1), other.apply(2));
  }

  private Seq<Expression> plus(Expression moreHigh, Expression moreLow, Expression moreCount) {
    Expression carried =
        Catalyst.invoke(
            Unscaled.class, "highOfSum", DataTypes.LongType, List.of(high, low, moreHigh, moreLow));
    return Catalyst.seq(
        List.of(
            new Guarded(carried, text),
            new Add(low, moreLow, Catalyst.WRAPPING),
            new Add(count, moreCount, Catalyst.WRAPPING)));
  }

  @Override
  public Expression evaluateExpression() {
    Expression quotient =
        Catalyst.invoke(
            Unscaled.class,
            "quotient",
            dataType(),
            List.of(
                high,
                low,
                scale(),
                kind.averages() ? count : number(1),
                integer(kind.result().precision()),
                integer(kind.result().scale())));
    return new If(
        new EqualTo(count, number(0)), new Literal(null, dataType()), new Guarded(quotient, text));
  }

  private Expression scale() {
    return integer(((DecimalType) value.dataType()).scale());
  }

  private static Expression number(long value) {
    return Catalyst.literal(value, Type.LONG);
  }

  private static Expression integer(int value) {
    return Catalyst.literal(value, Type.INT);
  }

  @Override
  public Seq<Expression> children() {
    return Catalyst.seq(List.of(value, unscaled));
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new DecimalTotal(children.head(), children.last(), kind, text);
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public DataType dataType() {
    return kind.result();
  }

  @Override
  public String prettyName() {
    return kind.averages() ? "avg" : "sum";
  }

  @Override
  public int productArity() {
    return 4;
  }

  @Override
  public Object productElement(int position) {
    return List.of(value, unscaled, kind, text).get(position);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof DecimalTotal;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecimalTotal total
        && value.equals(total.value)
        && unscaled.equals(total.unscaled)
        && kind.equals(total.kind);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }
}
