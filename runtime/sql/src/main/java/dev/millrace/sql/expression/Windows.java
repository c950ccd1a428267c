package dev.millrace.sql.expression;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import dev.millrace.api.spelling.Names;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Interval;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FrameBoundContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedWindowContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowDefContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowFrameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowRefContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowSpecContext;

/** Translates what follows {@code OVER}. */
final class Windows {
  private final Translator translator;

  Windows(Translator translator) {
    this.translator = translator;
  }

  Call.Over translate(WindowSpecContext written) {
    WindowDefContext window = definition(written);
    WindowFrameContext frame = window.windowFrame();
    boolean timed =
        frame != null
            && frame.RANGE() != null
            && frame.frameBound().stream()
                .anyMatch(
                    bound ->
                        bound.expression() != null
                            && Intervals.read(bound.expression()).isPresent());
    WindowSpec spec =
        Window.partitionBy(
                window.partition.stream().map(translator::translate).toArray(Expr[]::new))
            .orderBy(
                window.sortItem().stream()
                    .map(translator::order)
                    .map(order -> key(order, timed))
                    .toArray(Expr[]::new));
    if (frame == null) {
      return new Call.Over(spec, true);
    }
    long start = bound(frame.frameBound(0), timed);
    long end = frame.end == null ? Window.currentRow() : bound(frame.end, timed);
    return new Call.Over(
        frame.RANGE() != null ? spec.rangeBetween(start, end) : spec.rowsBetween(start, end),
        start == Window.unboundedPreceding());
  }

  /** Follows names to the {@code WINDOW} clause of the query that the window stands in. */
  static WindowDefContext definition(WindowSpecContext written) {
    Set<WindowSpecContext> seen = new HashSet<>();
    WindowSpecContext window = written;
    while (window instanceof WindowRefContext reference) {
      if (!seen.add(reference)) {
        throw Mistakes.at(written, "the window is defined by itself");
      }
      window = named(reference);
    }
    return (WindowDefContext) window;
  }

  private static WindowSpecContext named(WindowRefContext reference) {
    String name = Identifiers.name(reference.name);
    List<String> known = new ArrayList<>();
    for (ParserRuleContext node = reference; node != null; node = node.getParent()) {
      ParserRuleContext owner =
          node instanceof QueryContext query ? query.queryOrganization() : node;
      for (WindowClauseContext clause : owner.getRuleContexts(WindowClauseContext.class)) {
        for (NamedWindowContext window : clause.namedWindow()) {
          known.add(Identifiers.name(window.name));
          if (Identifiers.name(window.name).equalsIgnoreCase(name)) {
            return window.windowSpec();
          }
        }
      }
    }
    throw Mistakes.at(reference, "no window '" + name + "'" + Names.hint(name, known));
  }

  /** A frame whose bounds are intervals counts microseconds. */
  private static Expr key(Call.Order order, boolean timed) {
    return order.sorting(timed ? Functions.unixMicros(order.key()) : order.key());
  }

  private long bound(FrameBoundContext bound, boolean timed) {
    if (bound.CURRENT() != null) {
      return Window.currentRow();
    } else if (bound.UNBOUNDED() != null) {
      return bound.PRECEDING() != null ? Window.unboundedPreceding() : Window.unboundedFollowing();
    }
    Optional<Interval> interval = Intervals.read(bound.expression());
    if (interval.isPresent() != timed
        || interval.filter(given -> given.unit().equals("month")).isPresent()) {
      throw Mistakes.at(
          bound,
          "a RANGE frame takes numbers, or intervals of days and shorter units; a ROWS frame takes numbers");
    }
    Expr amount =
        interval.map(Interval::amount).orElseGet(() -> translator.translate(bound.expression()));
    long unit =
        interval.filter(given -> given.unit().equals("day")).isPresent()
            ? Intervals.MICROS_IN_DAY
            : 1;
    long distance =
        Expressions.literal(amount)
            .flatMap(Literals::wholeNumber)
            .filter(count -> Math.abs(count) < Long.MAX_VALUE / unit)
            .orElseThrow(
                () ->
                    Mistakes.unsupported(
                        bound, "a frame's bound that is not a constant whole number"));
    return (bound.PRECEDING() != null ? -distance : distance) * unit;
  }
}
