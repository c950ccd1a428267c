package dev.millrace.sql.syntax;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.CompileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColTypeListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParserBaseListener;

/** The tokens of one statement or expression, without comments and white space. */
public final class Tokens {
  private static final int LONGEST_TEXT = 1_000_000;
  private static final int DEEPEST_BRACKETS = 64;
  private static final int DEEPEST_RULES = 1_000;
  private static final Set<Integer> OPENING =
      Set.of(SqlBaseLexer.LEFT_PAREN, SqlBaseLexer.LEFT_BRACKET, SqlBaseLexer.CASE);
  private static final Set<Integer> CLOSING =
      Set.of(SqlBaseLexer.RIGHT_PAREN, SqlBaseLexer.RIGHT_BRACKET, SqlBaseLexer.END);

  private final List<Token> tokens;

  private Tokens(List<Token> tokens) {
    this.tokens = tokens;
  }

  /** The statements between semicolons. Messages call the text {@code name}. */
  public static List<Tokens> split(String name, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw atStart(
          name,
          "the text has "
              + text.length()
              + " characters, and the limit is "
              + LONGEST_TEXT
              + ". Put long lists of values in a source");
    }
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseStream(CharStreams.fromString(text, name)));
    lexer.removeErrorListeners();
    List<Tokens> statements = new ArrayList<>();
    List<Token> current = new ArrayList<>();
    Token token;
    do {
      token = lexer.nextToken();
      if (lexer.has_unclosed_bracketed_comment) {
        throw Mistakes.at(token, "this comment is never closed with */");
      }
      if (token.getType() == SqlBaseLexer.SEMICOLON || token.getType() == Token.EOF) {
        if (!current.isEmpty()) {
          statements.add(new Tokens(current));
          current = new ArrayList<>();
        }
      } else if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        current.add(token);
      }
    } while (token.getType() != Token.EOF);
    return statements;
  }

  /** Text that must be exactly one query or expression, which {@code name} says. */
  public static Tokens single(String name, String text) {
    List<Tokens> statements = split(name, text);
    if (statements.isEmpty()) {
      throw atStart(name, "there is no " + name);
    }
    if (statements.size() > 1) {
      throw Mistakes.at(statements.get(1).first(), "give one " + name + ", not several");
    }
    return statements.get(0);
  }

  public Token first() {
    return tokens.get(0);
  }

  public StatementContext statement() {
    SingleStatementContext parsed = parse(SqlBaseParser::singleStatement);
    if (parsed.statement() == null) {
      throw Mistakes.unsupported(parsed.setResetStatement());
    }
    return parsed.statement();
  }

  public NamedExpressionContext expression() {
    return parse(SqlBaseParser::singleExpression).namedExpression();
  }

  /** The tokens with one space between them. */
  @Override
  public String toString() {
    return tokens.stream().map(Token::getText).collect(Collectors.joining(" "));
  }

  DataTypeContext type() {
    return parse(SqlBaseParser::singleDataType).dataType();
  }

  ColTypeListContext columns() {
    return parse(SqlBaseParser::singleTableSchema).colTypeList();
  }

  private <T> T parse(Function<SqlBaseParser, T> rule) {
    checkBrackets();
    try {
      return rule.apply(parser(PredictionMode.SLL));
    } catch (ParseCancellationException needsFullContext) {
      try {
        return rule.apply(parser(PredictionMode.LL));
      } catch (ParseCancellationException e) {
        throw syntaxError(
            ((RecognitionException) requireNonNull(e.getCause())).getOffendingToken());
      }
    }
  }

  private SqlBaseParser parser(PredictionMode mode) {
    SqlBaseParser parser = new SqlBaseParser(new CommonTokenStream(new ListTokenSource(tokens)));
    // A parameter is a value, so it may stand only where an expression may.
    parser.parameter_substitution_enabled = false;
    parser.single_character_pipe_operator_enabled = false;
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(mode);
    parser.addParseListener(new DepthLimit());
    return parser;
  }

  /** The parser looks ahead through all nested brackets, so they are counted before it starts. */
  private void checkBrackets() {
    int depth = 0;
    for (Token token : tokens) {
      if (CLOSING.contains(token.getType())) {
        depth--;
      } else if (OPENING.contains(token.getType()) && ++depth > DEEPEST_BRACKETS) {
        throw Mistakes.at(
            token,
            "brackets and CASE are nested more than "
                + DEEPEST_BRACKETS
                + " deep. Name the inner parts with WITH");
      }
    }
  }

  private CompileException syntaxError(Token token) {
    if (token.getType() == Token.EOF) {
      Token last = tokens.get(tokens.size() - 1);
      return Mistakes.at(
          last, "syntax error: the text ends too early, after '" + last.getText() + "'");
    }
    String text = token.getText();
    int index = tokens.indexOf(token);
    if (text.equals("'") || text.equals("\"") || text.equals("`")) {
      return Mistakes.at(token, "syntax error: this " + text + " is never closed");
    }
    String advice =
        Advice.after(tokens.subList(0, index + 1))
            .map(": "::concat)
            .orElse(index > 0 ? ", after '" + tokens.get(index - 1).getText() + "'" : "");
    return Mistakes.at(token, "syntax error at '" + text + "'" + advice);
  }

  private static CompileException atStart(String name, String message) {
    return new CompileException(List.of(new CompileException.Mistake(name + ":1:1", message)));
  }

  private static final class DepthLimit extends SqlBaseParserBaseListener {
    private int depth;

    @Override
    public void enterEveryRule(ParserRuleContext rule) {
      if (++depth > DEEPEST_RULES) {
        throw Mistakes.at(rule, "the text is nested too deeply. Name the inner parts with WITH");
      }
    }

    @Override
    public void exitEveryRule(ParserRuleContext rule) {
      depth--;
    }
  }
}
