package dev.millrace.engine.spark.translate;

import static dev.millrace.engine.spark.translate.Catalyst.alias;
import static dev.millrace.engine.spark.translate.Catalyst.cast;
import static dev.millrace.engine.spark.translate.Catalyst.literal;
import static dev.millrace.engine.spark.translate.Catalyst.order;
import static dev.millrace.engine.spark.translate.Catalyst.seq;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameType;
import org.apache.spark.sql.catalyst.expressions.Lead;
import org.apache.spark.sql.catalyst.expressions.NTile;
import org.apache.spark.sql.catalyst.expressions.RangeFrame$;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedFollowing$;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowFunction;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import scala.Option;

/** Translates one window node. */
final class Windows {
  private final Plan.Window window;
  private final Rows input;
  private final Rows keyed;
  private final List<Attribute> partitionBy;
  private final List<Attribute> orderKeys;
  private final List<SortOrder> orderBy;

  Windows(Plan.Window window, Rows input) {
    this.window = window;
    this.input = input;
    List<Expression> keys = input.terms().translate(window.partitionBy());
    // In a wider type, a key cannot overflow when a range frame's bound is added to it.
    window
        .orderBy()
        .forEach(key -> keys.add(cast(input.terms().translate(key.term()), orderType(key))));
    this.keyed = input.withKeys(keys);
    this.partitionBy = keyed.last(keys.size()).subList(0, window.partitionBy().size());
    this.orderKeys = keyed.last(window.orderBy().size());
    this.orderBy =
        IntStream.range(0, orderKeys.size())
            .mapToObj(i -> order(orderKeys.get(i), window.orderBy().get(i)))
            .toList();
  }

  Rows translate() {
    List<Alias> computed = new ArrayList<>();
    List<Expression> results = new ArrayList<>(input.columns());
    for (WindowCall call : window.calls()) {
      Alias column;
      if (call instanceof WindowCall.Framed framed) {
        Aggregates aggregate = Aggregates.of(framed.aggregate(), input.terms());
        column = over(aggregate.aggregate(), frame(framed));
        results.add(aggregate.finish().apply(column.toAttribute()));
      } else {
        Expression function = positional(call);
        column = over(function, ((WindowFunction) function).frame());
        results.add(column.toAttribute());
      }
      computed.add(column);
    }
    return Rows.of(
            new Window(seq(computed), seq(partitionBy), seq(orderBy), keyed.plan(), Option.empty()))
        .project(results, window.schema().names());
  }

  private Alias over(Expression function, WindowFrame frame) {
    return alias(
        new WindowExpression(
            function, new WindowSpecDefinition(seq(partitionBy), seq(orderBy), frame)),
        "window");
  }

  private Expression positional(WindowCall call) {
    if (call instanceof WindowCall.Shift shift) {
      TermTranslator terms = input.terms();
      return new Lead(
          terms.translate(shift.value()),
          literal(shift.rows(), Type.INT),
          terms.translate(shift.fallback()),
          false);
    }
    if (call instanceof WindowCall.Ntile ntile) {
      return new NTile(literal(ntile.buckets(), Type.INT));
    }
    return switch ((WindowCall.Ranking) call) {
      case ROW_NUMBER -> new RowNumber();
      case RANK -> new Rank(seq(orderKeys));
      case DENSE_RANK -> new DenseRank(seq(orderKeys));
    };
  }

  private WindowFrame frame(WindowCall.Framed framed) {
    FrameType type =
        framed.unit() == WindowCall.Unit.ROWS ? RowFrame$.MODULE$ : RangeFrame$.MODULE$;
    return new SpecifiedWindowFrame(
        type, bound(framed.unit(), framed.start()), bound(framed.unit(), framed.end()));
  }

  private Expression bound(WindowCall.Unit unit, long offset) {
    if (offset == WindowCall.Framed.UNBOUNDED_PRECEDING) {
      return UnboundedPreceding$.MODULE$;
    }
    if (offset == WindowCall.Framed.UNBOUNDED_FOLLOWING) {
      return UnboundedFollowing$.MODULE$;
    }
    if (offset == 0) {
      return CurrentRow$.MODULE$;
    }
    Type key = unit == WindowCall.Unit.RANGE ? orderType(window.orderBy().get(0)) : Type.INT;
    Type type = key.kind().isNumeric() ? key : Type.INT;
    return literal(Numbers.exactly(offset, type), type);
  }

  private Type orderType(SortKey key) {
    boolean measured =
        window.calls().stream()
            .anyMatch(
                call ->
                    call instanceof WindowCall.Framed framed
                        && framed.unit() == WindowCall.Unit.RANGE
                        && (isOffset(framed.start()) || isOffset(framed.end())));
    Type type = key.term().type();
    if (!measured || !type.kind().isIntegral()) {
      return type;
    }
    return type.equals(Type.LONG) ? Type.decimal(20, 0) : Type.LONG;
  }

  private static boolean isOffset(long bound) {
    return bound != 0
        && bound != WindowCall.Framed.UNBOUNDED_PRECEDING
        && bound != WindowCall.Framed.UNBOUNDED_FOLLOWING;
  }
}
