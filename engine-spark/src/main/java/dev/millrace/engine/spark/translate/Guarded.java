package dev.millrace.engine.spark.translate;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.Inline;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * An expression that can fail. Spark moves no filter with one below a join or another filter, and
 * does not compute its parts ahead of time. A failure names the expression.
 */
public final class Guarded extends Expression implements ConditionalExpression, Serializable {
  private final Expression child;
  private final String text;

  public Guarded(Expression child, String text) {
    this.child = child;
    this.text = text;
  }

  @Override
  public Object eval(InternalRow row) {
    try {
      return child.eval(row);
    } catch (RuntimeException e) {
      throw SparkErrors.explain(e, text);
    }
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode inner = child.genCode(context);
    String failure = context.freshName("failure");
    String code =
        String.join(
            "\n",
            "boolean " + result.isNull() + " = true;",
            CodeGenerator.javaType(dataType())
                + " "
                + result.value()
                + " = "
                + CodeGenerator.defaultValue(dataType(), false)
                + ";",
            "try {",
            inner.code().toString(),
            result.isNull() + " = " + inner.isNull() + ";",
            result.value() + " = " + inner.value() + ";",
            "} catch (RuntimeException " + failure + ") {",
            "throw "
                + SparkErrors.class.getName()
                + ".explain("
                + failure
                + ", "
                + context.addReferenceObj("text", text, "java.lang.String")
                + ");",
            "}");
    Block block =
        new CodeBlock(Catalyst.seq(List.of("", "")), Catalyst.seq(List.of(new Inline(code))));
    return new ExprCode(block, result.isNull(), result.value());
  }

  @Override
  public boolean throwable() {
    return true;
  }

  @Override
  public Seq<Expression> alwaysEvaluatedInputs() {
    return Catalyst.none();
  }

  @Override
  public ConditionalExpression withNewAlwaysEvaluatedInputs(Seq<Expression> inputs) {
    return this;
  }

  @Override
  public Seq<Seq<Expression>> branchGroups() {
    return Catalyst.none();
  }

  @Override
  public Seq<Expression> children() {
    return Catalyst.seq(List.of(child));
  }

  @Override
  public boolean nullable() {
    return child.nullable();
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new Guarded(children.head(), text);
  }

  @Override
  public DataType dataType() {
    return child.dataType().asNullable();
  }

  @Override
  public String toString() {
    return child.toString();
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int position) {
    return position == 0 ? child : text;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof Guarded;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Guarded guarded && child.equals(guarded.child);
  }

  @Override
  public int hashCode() {
    return child.hashCode();
  }
}
