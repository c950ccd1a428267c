package dev.millrace.sql.expression;

import dev.millrace.api.plan.Notation;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Trees;
import dev.millrace.sql.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticUnaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CastByColonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CastContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ComparisonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstantContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DereferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalNotContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NullLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumericLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicateContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicatedContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SearchedCaseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SimpleCaseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StringLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubscriptContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubstringContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TypeConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhenClauseContext;
import org.jspecify.annotations.Nullable;

/** The name that Spark gives a column that has no alias. Rare syntax is named by its own text. */
public final class ColumnNames {
  private ColumnNames() {}

  public static String of(NamedExpressionContext item) {
    if (item.name != null) {
      return Identifiers.name(item.name);
    }
    ParserRuleContext node = Trees.core(item.expression());
    while (node instanceof CastContext || node instanceof CastByColonContext) {
      node =
          Trees.core(
              node instanceof CastContext cast
                  ? cast.expression()
                  : ((CastByColonContext) node).primaryExpression());
    }
    return node instanceof DereferenceContext field && !Identifiers.path(node).isEmpty()
        ? Identifiers.name(field.fieldName)
        : write(node instanceof ColumnReferenceContext ? node : item.expression());
  }

  /** The expression as it appears within a name. */
  public static String write(ParserRuleContext expression) {
    ParserRuleContext node = Trees.core(expression);
    List<String> path = Identifiers.path(node);
    if (!path.isEmpty()) {
      return path.get(path.size() - 1);
    } else if (node instanceof ConstantContext constant) {
      return constant(constant);
    } else if (node instanceof BooleanExpressionContext condition) {
      return condition(condition);
    } else if (node instanceof ComparisonContext comparison) {
      return Notation.call(
          Operators.comparison(comparison),
          List.of(write(comparison.left), write(comparison.right)));
    } else if (node instanceof ArithmeticUnaryContext unary) {
      return "(" + unary.operator.getText() + " " + write(unary.valueExpression()) + ")";
    } else if (node instanceof ArithmeticBinaryContext binary) {
      return binary.CONCAT_PIPE() != null
          ? Notation.named("concat", write(Trees.chain(binary)))
          : chain(binary, Identifiers.key(binary.operator.getText()));
    } else if (node instanceof CastContext cast) {
      return cast(cast.name.getText().toUpperCase(Locale.ROOT), cast.expression(), cast.dataType());
    } else if (node instanceof CastByColonContext cast) {
      return cast("CAST", cast.primaryExpression(), cast.dataType());
    } else if (node instanceof SearchedCaseContext choice) {
      return choice(ColumnNames::write, choice.whenClause(), choice.elseExpression);
    } else if (node instanceof SimpleCaseContext choice) {
      return choice(
          value -> Notation.call(ScalarFunction.EQ, List.of(write(choice.value), write(value))),
          choice.whenClause(),
          choice.elseExpression);
    } else if (node instanceof SubscriptContext item) {
      return write(item.value) + "[" + write(item.index) + "]";
    } else if (node instanceof DereferenceContext field) {
      return write(field.base) + "." + Identifiers.name(field.fieldName);
    } else if (node instanceof SubqueryExpressionContext) {
      return "scalarsubquery()";
    } else if (node instanceof SubstringContext part) {
      return Notation.named(
          Identifiers.key(part.getStart().getText()),
          List.of(
              write(part.str),
              write(part.pos),
              part.len == null ? Integer.toString(Integer.MAX_VALUE) : write(part.len)));
    }
    return node instanceof FunctionCallContext call ? call(call) : Trees.withoutLayout(node);
  }

  private static List<String> write(List<? extends ParserRuleContext> expressions) {
    return expressions.stream().map(ColumnNames::write).toList();
  }

  private static String constant(ConstantContext constant) {
    if (constant instanceof NumericLiteralContext number) {
      return Literals.number(number.number()).toString();
    } else if (constant instanceof StringLiteralContext text) {
      return Literals.text(text);
    } else if (constant instanceof NullLiteralContext) {
      return "NULL";
    } else if (constant instanceof TypeConstructorContext typed) {
      return typed.literalType().getText().toUpperCase(Locale.ROOT)
          + " "
          + typed.singleStringLitWithoutMarker().getText();
    }
    return constant instanceof IntervalLiteralContext
        ? Trees.withoutLayout(constant)
        : Identifiers.key(constant.getText());
  }

  private static String condition(BooleanExpressionContext condition) {
    if (condition instanceof LogicalNotContext not) {
      return "(NOT " + write(not.booleanExpression()) + ")";
    } else if (condition instanceof LogicalBinaryContext binary) {
      return chain(binary, binary.operator.getText().toUpperCase(Locale.ROOT));
    } else if (!(condition instanceof PredicatedContext)) {
      return "exists()";
    }
    PredicateContext test = ((PredicatedContext) condition).predicate();
    String value = write(((PredicatedContext) condition).valueExpression());
    boolean negated = test.errorCapturingNot() != null;
    if (test.NULL() != null) {
      return Notation.call(
          negated ? ScalarFunction.IS_NOT_NULL : ScalarFunction.IS_NULL, List.of(value));
    } else if (test.IN() == null) {
      return value + " " + Trees.withoutLayout(test);
    }
    String in =
        "("
            + Notation.named(
                value + " IN ",
                test.query() != null ? List.of("listquery()") : write(test.expression()))
            + ")";
    return negated ? "(NOT " + in + ")" : in;
  }

  private static String chain(ParserRuleContext last, String operator) {
    List<String> operands = write(Trees.chain(last));
    StringBuilder text = new StringBuilder("(".repeat(operands.size() - 1)).append(operands.get(0));
    operands.stream()
        .skip(1)
        .forEach(
            operand -> text.append(' ').append(operator).append(' ').append(operand).append(')'));
    return text.toString();
  }

  private static String cast(String name, ParserRuleContext value, DataTypeContext type) {
    return name
        + "("
        + write(value)
        + " AS "
        + Types.name(Types.of(type)).toUpperCase(Locale.ROOT)
        + ")";
  }

  private static String choice(
      Function<ExpressionContext, String> test,
      List<WhenClauseContext> branches,
      @Nullable ExpressionContext otherwise) {
    List<String> parts = new ArrayList<>();
    branches.forEach(
        branch -> parts.addAll(List.of(test.apply(branch.condition), write(branch.result))));
    Optional.ofNullable(otherwise).map(ColumnNames::write).ifPresent(parts::add);
    return Notation.call(ScalarFunction.CASE, parts);
  }

  private static String call(FunctionCallContext call) {
    String name = Identifiers.function(call.functionName().getText());
    List<String> arguments = new ArrayList<>(write(call.argument));
    if (name.equals("count") && arguments.equals(List.of("*"))) {
      arguments.set(0, "1");
    } else if (name.endsWith("round") && arguments.size() == 1) {
      arguments.add("0");
    }
    boolean distinct = call.setQuantifier() != null && call.setQuantifier().DISTINCT() != null;
    return name
        + "("
        + (distinct ? "DISTINCT " : "")
        + String.join(", ", arguments)
        + ")"
        + (call.where == null ? "" : " FILTER (WHERE " + write(call.where) + ")")
        + (call.OVER() == null ? "" : " OVER " + Trees.withoutLayout(call.windowSpec()));
  }
}
