package dev.millrace.sql.expression;

import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Interval;
import dev.millrace.sql.function.Registry;
import dev.millrace.sql.function.SqlFunction;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.Any_valueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CurrentLikeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DatetimeUnitContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExtractContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FirstContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LambdaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LastContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PositionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubstringContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TimestampaddContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TimestampdiffContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TrimContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionContext;

/** Translates calls, also those that have a syntax of their own, such as {@code TRIM(x FROM y)}. */
public final class FunctionCalls {
  /** The functions that read the clock, with the type that each gives. */
  private static final Map<String, Type> CLOCKS =
      Map.of(
          "current_timestamp",
          Type.TIMESTAMP,
          "now",
          Type.TIMESTAMP,
          "current_date",
          Type.DATE,
          "curdate",
          Type.DATE);

  private final Translator translator;
  private final Environment environment;

  FunctionCalls(Translator translator) {
    this.translator = translator;
    this.environment = translator.environment();
  }

  public static boolean usesClock(ParserRuleContext root) {
    return Trees.all(root, ParserRuleContext.class).stream()
        .anyMatch(
            node ->
                (node instanceof CurrentLikeContext || node instanceof FunctionNameContext)
                    && CLOCKS.containsKey(Identifiers.function(node.getText())));
  }

  static Expr call(String name, List<Expr> arguments) {
    return new Call(name, arguments).to(Registry.named(name));
  }

  Expr translate(ParserRuleContext node) {
    if (node instanceof FunctionCallContext call) {
      return named(call);
    }
    String name = Identifiers.function(node.getStart().getText());
    if (node instanceof CurrentLikeContext) {
      return environment.hasColumn(name)
          ? environment.column(List.of(name))
          : clock(name).orElseThrow(() -> Mistakes.unsupported(node));
    }
    List<Expr> arguments =
        new ArrayList<>(translator.translate(node.getRuleContexts(ValueExpressionContext.class)));
    if (node instanceof ExtractContext extract) {
      arguments.add(0, lit(Identifiers.name(extract.field)));
    } else if (node instanceof TimestampaddContext || node instanceof TimestampdiffContext) {
      return withUnit(node, arguments);
    } else if (node instanceof Any_valueContext any) {
      return environment.aggregate(
          () -> call("any_value", List.of(translator.translate(any.expression()))));
    } else if (node instanceof TrimContext trim) {
      name = trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim";
    } else if (!(node instanceof SubstringContext
        || node instanceof PositionContext
        || node instanceof FirstContext
        || node instanceof LastContext)) {
      throw Mistakes.unsupported(node);
    }
    return call(name, arguments);
  }

  private static Expr withUnit(ParserRuleContext node, List<Expr> arguments) {
    DatetimeUnitContext unit = node.getRuleContext(DatetimeUnitContext.class, 0);
    if (unit == null) {
      throw new SchemaException(
          "write the unit without quotes, as in timestampdiff(DAY, start, end)");
    }
    arguments.add(0, lit(unit.getText()));
    return call(node instanceof TimestampaddContext ? "timestampadd" : "timestampdiff", arguments);
  }

  private Optional<Expr> clock(String name) {
    return Optional.ofNullable(CLOCKS.get(name)).map(environment.now()::cast);
  }

  private Expr named(FunctionCallContext syntax) {
    String name = Identifiers.function(syntax.functionName().getText());
    if (syntax.OVER() == null && syntax.FILTER() == null) {
      Optional<Expr> clock = syntax.argument.isEmpty() ? clock(name) : Optional.empty();
      if (clock.isPresent()) {
        return clock.get();
      } else if (name.equals("grouping_id")) {
        return environment.groupingId(translator.translate(syntax.argument));
      } else if (name.equals("grouping") && syntax.argument.size() == 1) {
        return environment.groupingId(translator.translate(syntax.argument)).cast(Type.BYTE);
      }
    }
    SqlFunction function = Registry.named(name);
    if (syntax.OVER() == null) {
      Supplier<Expr> build = () -> arguments(name, syntax).to(function);
      return function.kind() == SqlFunction.Kind.AGGREGATE
          ? environment.aggregate(build)
          : build.get();
    }
    if (function.kind() == SqlFunction.Kind.SCALAR) {
      throw new SchemaException(
          name + " is neither an aggregate nor a window function, so it takes no OVER");
    }
    Call call = arguments(name, syntax);
    Call.Over over = new Windows(translator).translate(syntax.windowSpec());
    call.over(over);
    return call.to(function).over(over.window());
  }

  private Call arguments(String name, FunctionCallContext syntax) {
    List<FunctionArgumentContext> values = new ArrayList<>(syntax.argument);
    values.forEach(
        argument -> Mistakes.refuse(argument.namedArgumentExpression(), "an argument by name"));
    ParserRuleContext last = values.isEmpty() ? syntax : Trees.core(values.get(values.size() - 1));
    Optional<Interval> interval = Intervals.read(last);
    if (last instanceof LambdaContext || interval.isPresent()) {
      values.remove(values.size() - 1);
    }
    boolean distinct = syntax.setQuantifier() != null && syntax.setQuantifier().DISTINCT() != null;
    boolean countsRows =
        name.equals("count") && !distinct && values.size() == 1 && last instanceof StarContext;
    if (countsRows && last.getChildCount() > 1) {
      throw new SchemaException(
          "write count(*) for rows, or name the columns that must not be null");
    }
    Call call = new Call(name, countsRows ? List.of(lit(1)) : translator.translate(values));
    if (last instanceof LambdaContext lambda) {
      call.lambda(translator.lambda(lambda));
    }
    interval.ifPresent(call::interval);
    if (distinct) {
      call.distinct(environment::isFirstInGroup);
    }
    if (syntax.where != null) {
      call.filter(translator.translate(syntax.where));
    }
    if (syntax.IGNORE() != null) {
      call.ignoreNulls();
    }
    if (syntax.WITHIN() != null) {
      call.withinGroup(syntax.sortItem().stream().map(translator::order).toList());
    }
    return call;
  }
}
