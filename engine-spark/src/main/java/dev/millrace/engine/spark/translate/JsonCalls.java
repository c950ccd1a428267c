package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;

/** Spark's JSON functions, with the options that a session's settings would otherwise choose. */
final class JsonCalls {
  private JsonCalls() {}

  static Expression read(Expression text, Type type) {
    DataType target = SparkTypes.toSpark(type);
    Expression parsed =
        target instanceof ArrayType && target.existsRecursively(DataTypes.TimestampNTZType::equals)
            ? parseOrNull(text, target)
            : parse(text, target);
    return target.existsRecursively(MapType.class::isInstance)
        ? withDistinctKeys(parsed, type)
        : parsed;
  }

  static Expression write(Expression value) {
    return new StructsToJson(option("ignoreNullFields", "true"), value, Catalyst.UTC);
  }

  private static Expression parse(Expression text, DataType target) {
    return new JsonToStructs(
        target, option("columnNameOfCorruptRecord", ""), text, Catalyst.UTC, false);
  }

  /**
   * Outside a struct, Spark fails on a bad timestamp_ntz. The text is computed first, so that its
   * own errors still count.
   */
  private static Expression parseOrNull(Expression text, DataType target) {
    NamedLambdaVariable computed = Catalyst.variable("text", DataTypes.StringType);
    Expression results =
        new ArrayTransform(
            new CreateArray(Catalyst.seq(List.of(new Guarded(text, "from_json"))), false),
            new LambdaFunction(
                new TryEval(parse(computed, target)), Catalyst.seq(List.of(computed)), false));
    return new GetArrayItem(results, Catalyst.literal(0, Type.INT), false);
  }

  /** Spark would keep a repeated key twice. The way through Java's values keeps its last value. */
  private static Expression withDistinctKeys(Expression parsed, Type type) {
    return LambdaCall.of(
        new Term.Lambda(
            "from_json", values -> values.get(0), List.of(new Term.Literal(null, type)), type),
        List.of(parsed));
  }

  private static scala.collection.immutable.Map<String, String> option(String name, String value) {
    return new scala.collection.immutable.Map.Map1<>(name, value);
  }
}
