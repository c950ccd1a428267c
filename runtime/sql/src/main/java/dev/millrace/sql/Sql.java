package dev.millrace.sql;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.spelling.Names;
import dev.millrace.sql.expression.FrameEnvironment;
import dev.millrace.sql.expression.Translator;
import dev.millrace.sql.query.Query;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Tokens;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;

/**
 * Spark SQL for Java code. Text is checked as it is given, and a mistake in it is a {@link
 * CompileException} with its line and column.
 */
public final class Sql {
  private Sql() {}

  /** An expression or a condition, perhaps with {@code AS name}, for any method of a frame. */
  public static Expr expression(String text) {
    NamedExpressionContext syntax = Tokens.single("expression", text).expression();
    Mistakes.refuse(syntax.identifierList(), "a list of names for one value");
    if (syntax.name != null && syntax.AS() == null) {
      throw Mistakes.at(
          syntax.name,
          "syntax error at '"
              + syntax.name.getText()
              + "': an operator or AS is missing before it");
    }
    Expr expression = new Translator(new FrameEnvironment()).translate(syntax.expression());
    return syntax.name == null ? expression : expression.as(Identifiers.name(syntax.name));
  }

  /** A query over frames. The key {@code sales.orders} or {@code sales/orders} is that table. */
  public static Frame query(String text, Map<String, Frame> tables) {
    return query(text, tables, Map.of());
  }

  /** A query whose parameters, such as {@code :since}, are bound to plain Java values. */
  public static Frame query(String text, Map<String, Frame> tables, Map<String, ?> parameters) {
    if (tables.isEmpty()) {
      throw new MillraceException("A query needs at least one frame, whose engine will run it.");
    }
    Map<String, Frame> byAlias = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    tables.forEach((name, frame) -> byAlias.put(name.replace('.', '/'), frame));
    return Query.parse(text)
        .over(
            name -> {
              Frame frame = byAlias.get(name.alias().replace('.', '/'));
              if (frame == null) {
                throw name.mistake(
                    "no table '"
                        + name
                        + "'"
                        + Names.hint(name.toString(), new TreeSet<>(tables.keySet())));
              }
              if (name.stream() || name.version() != null) {
                throw name.mistake("STREAM and VERSION AS OF cannot be used on a frame");
              }
              return frame;
            },
            parameters,
            byAlias.values().iterator().next().evaluator());
  }
}
