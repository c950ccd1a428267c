package dev.millrace.sql.expression;

import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Trees;
import dev.millrace.sql.syntax.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CastByColonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CastContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstantContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DereferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LambdaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedParameterLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NullLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumericLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SearchedCaseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SimpleCaseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StringLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StructContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubscriptContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TypeConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhenClauseContext;
import org.jspecify.annotations.Nullable;

/** Translates each kind of expression. */
public final class Translator {
  private static final int DEEPEST = 200;
  private static final Pattern DAY = Pattern.compile("([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})");

  private final Environment environment;
  private final Map<String, Expr> lambdaParameters;
  private int depth;

  public Translator(Environment environment) {
    this(environment, Map.of(), 0);
  }

  private Translator(Environment environment, Map<String, Expr> lambdaParameters, int depth) {
    this.environment = environment;
    this.lambdaParameters = lambdaParameters;
    this.depth = depth;
  }

  public Expr translate(ParserRuleContext expression) {
    ParserRuleContext node = Trees.core(expression);
    if (depth >= DEEPEST) {
      throw Mistakes.at(
          node,
          "the expression is more than "
              + DEEPEST
              + " operations deep. Compute parts of it in a WITH query");
    }
    depth++;
    try {
      // A lambda's parameter has no type until the call around the lambda is checked.
      return lambdaParameters.isEmpty()
          ? environment.check(node, () -> dispatch(node))
          : Mistakes.placing(node, () -> dispatch(node));
    } finally {
      depth--;
    }
  }

  /** A sort key, with Spark's default place for nulls. */
  public Call.Order order(SortItemContext item) {
    return order(item, translate(item.expression()));
  }

  public static Call.Order order(SortItemContext item, Expr key) {
    boolean ascending = item.DESC() == null;
    return new Call.Order(
        key, ascending, item.nullOrder == null ? ascending : item.FIRST() != null);
  }

  /** The values of {@code (a, b)}, or else the one value. */
  public List<Expr> row(ParserRuleContext expression) {
    ParserRuleContext node = Trees.core(expression);
    return node instanceof RowConstructorContext || node instanceof StructContext
        ? node.getRuleContexts(NamedExpressionContext.class).stream()
            .map(value -> translate(value.expression()))
            .toList()
        : List.of(translate(expression));
  }

  Environment environment() {
    return environment;
  }

  /** The expressions in order, with each {@code *} replaced by its columns. */
  List<Expr> translate(List<? extends ParserRuleContext> expressions) {
    List<Expr> all = new ArrayList<>();
    for (ParserRuleContext expression : expressions) {
      if (Trees.core(expression) instanceof StarContext star) {
        environment.star(star).forEach(column -> all.add(column.getValue()));
      } else {
        all.add(translate(expression));
      }
    }
    return all;
  }

  Call.Lambda lambda(LambdaContext lambda) {
    List<String> names = Identifiers.names(lambda.identifier());
    return new Call.Lambda(
        names.size(),
        values -> {
          Map<String, Expr> visible = new HashMap<>(lambdaParameters);
          for (int i = 0; i < names.size(); i++) {
            visible.put(Identifiers.key(names.get(i)), values.get(i));
          }
          return new Translator(environment, visible, depth).translate(lambda.expression());
        });
  }

  private Expr dispatch(ParserRuleContext node) {
    List<String> path = Identifiers.path(node);
    if (!path.isEmpty()) {
      return column(path);
    } else if (node instanceof ConstantContext constant) {
      return constant(constant);
    } else if (node instanceof BooleanExpressionContext condition) {
      return new Predicates(this).translate(condition);
    } else if (node instanceof ValueExpressionContext operation) {
      return new Operators(this).translate(operation);
    } else if (node instanceof DereferenceContext field) {
      return translate(field.base).getField(Identifiers.name(field.fieldName));
    } else if (node instanceof SubscriptContext item) {
      return translate(item.value).getItem(translate(item.index));
    } else if (node instanceof CastContext cast) {
      return cast(
          cast.TRY_CAST() == null ? ScalarFunction.CAST : ScalarFunction.TRY_CAST,
          translate(cast.expression()),
          Types.of(cast.dataType()));
    } else if (node instanceof CastByColonContext cast) {
      return cast(
          ScalarFunction.CAST, translate(cast.primaryExpression()), Types.of(cast.dataType()));
    } else if (node instanceof SearchedCaseContext choice) {
      return choice(UnaryOperator.identity(), choice.whenClause(), choice.elseExpression);
    } else if (node instanceof SimpleCaseContext choice) {
      return choice(translate(choice.value)::eq, choice.whenClause(), choice.elseExpression);
    } else if (node instanceof StructContext struct) {
      return struct(struct.argument);
    } else if (node instanceof RowConstructorContext row) {
      return struct(row.namedExpression());
    } else if (node instanceof SubqueryExpressionContext subquery) {
      return environment.scalar(subquery.query());
    } else if (node instanceof StarContext) {
      throw new SchemaException("* stands in a select list or among a function's arguments");
    }
    return new FunctionCalls(this).translate(node);
  }

  /**
   * Beside a decimal, a bare integer counts with its own digits, and a cast one with its type's.
   */
  private static Expr cast(ScalarFunction function, Expr value, Type type) {
    Expr cast = function == ScalarFunction.CAST ? value.cast(type) : value.tryCast(type);
    return !type.kind().isIntegral()
            || Expressions.literal(value)
                .filter(literal -> literal.value() instanceof Number)
                .isEmpty()
        ? cast
        : Expressions.typed(
            texts -> cast.toString(),
            List.of(value),
            terms -> new Term.Call(function, terms, type));
  }

  private Expr column(List<String> path) {
    Expr value = lambdaParameters.get(Identifiers.key(path.get(0)));
    if (value == null) {
      return path.size() == 1 && path.get(0).equalsIgnoreCase("grouping__id")
          ? environment.groupingId(List.of())
          : environment.column(path);
    }
    for (String field : path.subList(1, path.size())) {
      value = value.getField(field);
    }
    return value;
  }

  private Expr constant(ConstantContext constant) {
    if (constant instanceof NullLiteralContext) {
      return lit(null);
    } else if (constant instanceof NumericLiteralContext number) {
      return Expressions.expr(Literals.number(number.number()));
    } else if (constant instanceof BooleanLiteralContext truth) {
      return lit(truth.booleanValue().TRUE() != null);
    } else if (constant instanceof StringLiteralContext text) {
      return lit(Literals.text(text));
    } else if (constant instanceof NamedParameterLiteralContext parameter) {
      return environment.parameter(
          Identifiers.name(parameter.namedParameterMarker().simpleIdentifier()));
    } else if (constant instanceof TypeConstructorContext typed) {
      return typedLiteral(typed);
    } else if (constant instanceof IntervalLiteralContext) {
      throw new SchemaException(
          "an interval as a value is not supported; it can be added to a date or a timestamp");
    }
    throw new SchemaException("a parameter needs a name, as in :since");
  }

  private static Expr typedLiteral(TypeConstructorContext typed) {
    String text = Literals.text(typed.singleStringLitWithoutMarker());
    Matcher day = DAY.matcher(text);
    if (day.lookingAt()) {
      try {
        var unused =
            LocalDate.of(
                Integer.parseInt(day.group(1)),
                Integer.parseInt(day.group(2)),
                Integer.parseInt(day.group(3)));
      } catch (java.time.DateTimeException e) {
        throw new SchemaException("there is no date " + day.group());
      }
    }
    return switch (typed.literalType().getStart().getType()) {
      case SqlBaseLexer.DATE -> lit(text).cast(Type.DATE);
      case SqlBaseLexer.TIMESTAMP, SqlBaseLexer.TIMESTAMP_LTZ -> lit(text).cast(Type.TIMESTAMP);
      case SqlBaseLexer.TIMESTAMP_NTZ -> lit(text).cast(Type.TIMESTAMP_NTZ);
      case SqlBaseLexer.BINARY_HEX -> {
        if (!text.chars().allMatch(HexFormat::isHexDigit)) {
          throw new SchemaException("'" + text + "' is not hexadecimal");
        }
        yield lit(HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text));
      }
      default -> throw Mistakes.unsupported(typed);
    };
  }

  private Expr choice(
      UnaryOperator<Expr> test,
      List<WhenClauseContext> branches,
      @Nullable ExpressionContext otherwise) {
    List<Expr> arguments = new ArrayList<>();
    for (WhenClauseContext branch : branches) {
      arguments.add(test.apply(translate(branch.condition)));
      arguments.add(translate(branch.result));
    }
    if (otherwise != null) {
      arguments.add(translate(otherwise));
    }
    return Expressions.call(ScalarFunction.CASE, arguments);
  }

  /** A field is named after its alias or its column, or else after its position. */
  private Expr struct(List<NamedExpressionContext> values) {
    List<Expr> fields = new ArrayList<>();
    for (NamedExpressionContext value : values) {
      List<String> path = Identifiers.path(value.expression());
      if (Trees.core(value) instanceof StarContext star) {
        environment.star(star).forEach(column -> fields.add(column.getValue().as(column.getKey())));
      } else {
        String name =
            value.name != null
                ? Identifiers.name(value.name)
                : path.isEmpty() ? "col" + (fields.size() + 1) : path.get(path.size() - 1);
        fields.add(translate(value.expression()).as(name));
      }
    }
    return Functions.struct(fields.toArray(Expr[]::new));
  }
}
