package dev.millrace.sql.syntax;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** What to write in place of the forms that people bring from other dialects. */
enum Advice {
  TEMPLATE("\\{", "there are no templates. Write a table by its name, and a value as :name"),
  REPLACE(
      "OR (REFRESH|REPLACE (MATERIALIZED|STREAMING))",
      "leave out OR REPLACE and OR REFRESH, as a run always brings a dataset up to date"),
  EXPECTATION(
      "CONSTRAINT \\S+ EXPECT",
      "write CHECK (...), and give its action in the property millrace.check.NAME"),
  PROPERTY("MILLRACE \\. [^=]* = \\w+", "put the property's value in quotes"),
  LAST_COMMA(", FROM( \\S+){1,3}", "leave out the comma before FROM"),
  FIRST_ROWS("SELECT TOP \\d+|FETCH (FIRST|NEXT)", "write LIMIT at the end of the query"),
  DISTINCT_ON(
      "DISTINCT ON \\( .*", "in place of DISTINCT ON, write QUALIFY row_number() OVER (...) = 1"),
  QUANTIFIER(
      "[<>=] (ALL|ANY|SOME) \\(( SELECT( \\S+){0,3})?",
      "in place of ALL or ANY with a subquery, use IN, EXISTS, max or min"),
  INTERVAL("INTERVAL :", "write :name * INTERVAL 1 DAY");

  private static final int TOKENS_SEEN = 16;

  private final Pattern ending;
  private final String text;

  Advice(String ending, String text) {
    this.ending = Pattern.compile("(?i)(?:" + ending + ")$");
    this.text = text;
  }

  /** For text that could be parsed up to the last of these tokens. */
  static Optional<String> after(List<Token> tokens) {
    String written =
        tokens.stream()
            .skip(Math.max(0, tokens.size() - TOKENS_SEEN))
            .map(token -> token.getText().matches("(?s)[rR]?['\"`].*") ? "''" : token.getText())
            .collect(Collectors.joining(" "));
    return Stream.of(values())
        .filter(advice -> advice.ending.matcher(written).find())
        .map(advice -> advice.text)
        .findFirst();
  }
}
