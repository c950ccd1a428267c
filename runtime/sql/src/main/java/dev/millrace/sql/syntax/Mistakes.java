package dev.millrace.sql.syntax;

import dev.millrace.api.CompileException;
import dev.millrace.api.frame.SchemaException;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Makes errors that point at a place in the text. */
public final class Mistakes {
  private static final int LONGEST_QUOTE = 40;

  private Mistakes() {}

  /** File, line and column, counted from 1. */
  public static String place(Token token) {
    return token.getInputStream().getSourceName()
        + ":"
        + token.getLine()
        + ":"
        + (token.getCharPositionInLine() + 1);
  }

  public static CompileException at(Token token, String message) {
    return new CompileException(List.of(new CompileException.Mistake(place(token), message)));
  }

  public static CompileException at(ParserRuleContext where, String message) {
    return at(where.getStart(), message);
  }

  public static CompileException unsupported(ParserRuleContext where, String feature) {
    return at(where, feature + " is not supported");
  }

  /** Refuses syntax that has no better name than its own text. */
  public static CompileException unsupported(ParserRuleContext where) {
    return unsupported(where, "'" + quote(where) + "'");
  }

  /** The start of the text, on one line. */
  public static String quote(ParserRuleContext node) {
    String text = source(node).replaceAll("\\s+", " ");
    return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
  }

  /** Fails if an optional clause is there. */
  public static void refuse(@Nullable ParserRuleContext clause, String feature) {
    if (clause != null) {
      throw unsupported(clause, feature);
    }
  }

  /** Gives a type rule's complaint a place. */
  public static <T> T placing(ParserRuleContext where, Supplier<T> rule) {
    try {
      return rule.get();
    } catch (SchemaException e) {
      throw at(where, String.valueOf(e.getMessage()));
    }
  }

  public static void checking(ParserRuleContext where, Runnable step) {
    var unused =
        placing(
            where,
            () -> {
              step.run();
              return where;
            });
  }

  /** The text as it was written. */
  public static String source(ParserRuleContext node) {
    return node.getStart()
        .getInputStream()
        .getText(
            org.antlr.v4.runtime.misc.Interval.of(
                node.getStart().getStartIndex(), node.getStop().getStopIndex()));
  }
}
