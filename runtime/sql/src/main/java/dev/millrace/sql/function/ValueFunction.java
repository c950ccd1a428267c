package dev.millrace.sql.function;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.CompileException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Notation;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Choices, casts and nested values. */
enum ValueFunction implements SqlFunction {
  NULLIF,
  NULLIFZERO,
  ZEROIFNULL,
  NVL2,
  NANVL,
  TYPEOF,
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INT,
  BIGINT,
  FLOAT,
  DOUBLE,
  DECIMAL,
  STRING,
  BINARY,
  DATE,
  TIMESTAMP,
  NAMED_STRUCT,
  GET,
  SORT_ARRAY,
  ARRAY_JOIN,
  TRANSFORM,
  FILTER,
  EXISTS,
  FORALL,
  SEQUENCE,
  FROM_JSON;

  @Override
  public Expr apply(Call call) {
    return switch (this) {
      case NULLIF -> Functions.nullif(call.get(0), call.get(1));
      case NULLIFZERO -> Functions.nullif(call.get(0), 0);
      case ZEROIFNULL -> coalesce(call.get(0), lit(0));
      case NVL2 -> when(call.get(0).isNotNull(), call.get(1)).otherwise(call.get(2));
      case NANVL ->
          Functions.nanvl(NumberFunction.number(call.get(0)), NumberFunction.number(call.get(1)));
      case TYPEOF ->
          Expressions.typed(
              texts -> Notation.named("typeof", texts),
              List.of(call.get(0)),
              terms -> new Term.Literal(Types.name(terms.get(0).type()), Type.STRING));
      case BOOLEAN,
          TINYINT,
          SMALLINT,
          INT,
          BIGINT,
          FLOAT,
          DOUBLE,
          STRING,
          BINARY,
          DATE,
          TIMESTAMP ->
          call.get(0).cast(name());
      case DECIMAL -> call.get(0).cast(Types.DEFAULT_DECIMAL);
      case NAMED_STRUCT -> namedStruct(call);
      case GET -> when(call.get(1).ge(0), Functions.tryElementAt(call.get(0), call.get(1).plus(1)));
      case SORT_ARRAY -> {
        if (call.size() > 1 && !call.constant(1, Boolean.class)) {
          throw new SchemaException("sort_array in descending order is not supported");
        }
        yield Functions.sortArray(call.get(0));
      }
      case TRANSFORM ->
          call.lambda().parameters() == 2
              ? Functions.transform(call.get(0), withIndex(call))
              : Functions.transform(call.get(0), body(call));
      case FILTER ->
          call.lambda().parameters() == 2
              ? Functions.filter(call.get(0), withIndex(call))
              : Functions.filter(call.get(0), body(call));
      case EXISTS -> Functions.exists(call.get(0), body(call));
      case FORALL ->
          Functions.exists(call.get(0), element -> body(call).apply(element).not()).not();
      case SEQUENCE -> sequence(call);
      case FROM_JSON -> Functions.fromJson(call.get(0), schema(call.text(1)));
      case ARRAY_JOIN -> Functions.arrayJoin(call.get(0), call.text(1));
    };
  }

  private static UnaryOperator<Expr> body(Call call) {
    if (call.lambda().parameters() != 1) {
      throw new SchemaException("the lambda of " + call.name() + " has too many parameters");
    }
    return element -> call.lambda().body().apply(List.of(element));
  }

  private static BinaryOperator<Expr> withIndex(Call call) {
    return (element, index) -> call.lambda().body().apply(List.of(element, index));
  }

  private static Expr sequence(Call call) {
    Optional<Interval> step = call.interval();
    if (step.isPresent()) {
      return Functions.sequence(call.get(0), call.get(1), step.get().amount(), step.get().unit());
    }
    return call.size() > 2
        ? Functions.sequence(call.get(0), call.get(1), call.get(2))
        : Functions.sequence(call.get(0), call.get(1));
  }

  private static Type schema(String text) {
    try {
      return Types.parse(text);
    } catch (CompileException e) {
      throw new SchemaException(
          "'"
              + text
              + "' is not a schema such as 'id INT, tags ARRAY<STRING>': "
              + e.mistakes().get(0).message());
    }
  }

  private static Expr namedStruct(Call call) {
    List<Expr> fields = new ArrayList<>();
    for (int i = 0; i < call.size(); i += 2) {
      fields.add(call.get(i + 1).as(call.text(i)));
    }
    return Functions.struct(fields.toArray(Expr[]::new));
  }
}
