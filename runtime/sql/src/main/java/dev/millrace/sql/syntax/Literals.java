package dev.millrace.sql.syntax;

import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumberContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumericLiteralContext;

/** Reads numbers and quoted text. */
public final class Literals {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|([01][0-7]{2})|(.))|''|\"\"",
          Pattern.DOTALL);

  private Literals() {}

  /** Quoted text. Pieces that follow each other are joined. */
  public static String text(ParserRuleContext quoted) {
    StringBuilder text = new StringBuilder();
    for (TerminalNode piece : Trees.all(quoted, TerminalNode.class)) {
      int type = piece.getSymbol().getType();
      if (type != SqlBaseLexer.STRING_LITERAL && type != SqlBaseLexer.DOUBLEQUOTED_STRING) {
        throw Mistakes.at(quoted, "only quoted text can stand here");
      }
      text.append(unquote(piece.getText()));
    }
    return text.toString();
  }

  public static Term.Literal number(NumberContext number) {
    String text = number.getText();
    String digits = text.replaceFirst("[a-zA-Z]+$", "");
    try {
      return switch (number.getStop().getType()) {
        case SqlBaseLexer.INTEGER_VALUE -> whole(new BigDecimal(text));
        case SqlBaseLexer.TINYINT_LITERAL -> new Term.Literal(Byte.valueOf(digits), Type.BYTE);
        case SqlBaseLexer.SMALLINT_LITERAL -> new Term.Literal(Short.valueOf(digits), Type.SHORT);
        case SqlBaseLexer.BIGINT_LITERAL -> new Term.Literal(Long.valueOf(digits), Type.LONG);
        case SqlBaseLexer.FLOAT_LITERAL -> finite(Float.valueOf(digits), Type.FLOAT);
        case SqlBaseLexer.DOUBLE_LITERAL, SqlBaseLexer.EXPONENT_VALUE ->
            finite(Double.valueOf(digits), Type.DOUBLE);
        default -> decimal(new BigDecimal(digits));
      };
    } catch (NumberFormatException | SchemaException e) {
      throw Mistakes.at(number, "the number " + text + " is too large for its type");
    }
  }

  /** The value of an expression that is written as a plain integer, as a position is. */
  public static Optional<Integer> integer(ParserRuleContext expression) {
    return Trees.core(expression) instanceof NumericLiteralContext literal
            && number(literal.number()).value() instanceof Integer value
        ? Optional.of(value)
        : Optional.empty();
  }

  /** A constant as a count. A parameter's value is text, so digits in text are one too. */
  public static Optional<Long> wholeNumber(Term.Literal constant) {
    if (constant.value() instanceof String text && text.matches("-?[0-9]{1,18}")) {
      return Optional.of(Long.valueOf(text));
    }
    return constant.value() instanceof Number number
        ? Optional.ofNullable((Long) Numbers.exactly(number, Type.LONG))
        : Optional.empty();
  }

  private static Term.Literal whole(BigDecimal value) {
    for (Type type : List.of(Type.INT, Type.LONG)) {
      Object fitted = Numbers.exactly(value, type);
      if (fitted != null) {
        return new Term.Literal(fitted, type);
      }
    }
    return decimal(value);
  }

  private static Term.Literal decimal(BigDecimal value) {
    return Expressions.literal(Functions.lit(value)).orElseThrow();
  }

  private static Term.Literal finite(Number value, Type type) {
    if (Double.isInfinite(value.doubleValue())) {
      throw new NumberFormatException();
    }
    return new Term.Literal(value, type);
  }

  private static String unquote(String token) {
    char quote = token.charAt(token.length() - 1);
    if (token.charAt(0) != quote) {
      return token.substring("r'".length(), token.length() - 1);
    }
    return ESCAPE
        .matcher(token.substring(1, token.length() - 1))
        .replaceAll(escape -> Matcher.quoteReplacement(meaning(escape, quote)));
  }

  private static String meaning(java.util.regex.MatchResult escape, char quote) {
    for (int group = 1; group <= 3; group++) {
      if (escape.group(group) != null) {
        return Character.toString(Integer.parseInt(escape.group(group), group == 3 ? 8 : 16));
      }
    }
    if (escape.group(4) == null) {
      return escape.group().charAt(0) == quote ? String.valueOf(quote) : escape.group();
    }
    return switch (escape.group(4)) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> "\032";
      // LIKE reads these two.
      case "%", "_" -> escape.group();
      default -> escape.group(4);
    };
  }
}
