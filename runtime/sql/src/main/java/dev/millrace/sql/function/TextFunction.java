package dev.millrace.sql.function;

import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.typing.Operands;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions of text. */
enum TextFunction implements SqlFunction {
  CONCAT,
  CONCAT_WS,
  SUBSTRING,
  SUBSTR,
  LEFT,
  RIGHT,
  TRIM,
  BTRIM,
  LTRIM,
  RTRIM,
  LPAD,
  RPAD,
  REPLACE,
  LOCATE,
  POSITION,
  SPACE,
  OCTET_LENGTH,
  SPLIT_PART,
  REGEXP_EXTRACT,
  REGEXP_EXTRACT_ALL,
  ILIKE;

  @Override
  public Expr apply(Call call) {
    return switch (this) {
      case CONCAT -> concat(call);
      case CONCAT_WS ->
          Expressions.call(
              ScalarFunction.CONCAT_WS,
              Stream.concat(Stream.of(call.get(0)), call.all().stream().skip(1)).toList());
      case SUBSTRING, SUBSTR ->
          Functions.substring(notBinary(call.get(0)), call.get(1), call.get(2, Integer.MAX_VALUE));
      case LEFT -> Functions.left(notBinary(call.get(0)), call.get(1));
      case RIGHT -> Functions.right(call.get(0), call.get(1));
      case TRIM ->
          call.size() < 2 ? Functions.trim(call.get(0)) : Functions.trim(call.get(1), call.text(0));
      case BTRIM ->
          call.size() < 2 ? Functions.trim(call.get(0)) : Functions.trim(call.get(0), call.text(1));
      case LTRIM -> call.size() < 2 ? Functions.ltrim(call.get(0)) : strip(call, "^%s");
      case RTRIM -> call.size() < 2 ? Functions.rtrim(call.get(0)) : strip(call, "%s\\z");
      case LPAD -> Functions.lpad(notBinary(call.get(0)), call.get(1), call.get(2, " "));
      case RPAD -> Functions.rpad(notBinary(call.get(0)), call.get(1), call.get(2, " "));
      case REPLACE -> Functions.replace(call.get(0), call.get(1), call.get(2, ""));
      case LOCATE, POSITION -> Functions.instr(call.get(1), call.get(0));
      case SPACE -> Functions.repeat(lit(" "), call.get(0));
      case OCTET_LENGTH -> Functions.length(call.get(0).cast(Type.BINARY));
      case SPLIT_PART ->
          Functions.splitPart(call.get(0), call.text(1), call.constant(2, Integer.class));
      case REGEXP_EXTRACT -> Functions.regexpExtract(call.get(0), call.text(1), call.integer(2, 1));
      case REGEXP_EXTRACT_ALL ->
          Functions.regexpExtractAll(call.get(0), call.text(1), call.integer(2, 1));
      case ILIKE -> call.get(0).ilike(call.text(1));
    };
  }

  /** Constants join into a constant, so that a pattern can be made from a parameter. */
  private static Expr concat(Call call) {
    return IntStream.range(0, call.size()).allMatch(call::isText)
        ? lit(IntStream.range(0, call.size()).mapToObj(call::text).collect(Collectors.joining()))
        : Functions.concat(call.all().stream().map(TextFunction::notBinary).toArray(Expr[]::new));
  }

  /** Removes the characters of the first argument from one end of the second. */
  private static Expr strip(Call call, String anchored) {
    String characters = call.text(0);
    return Functions.regexpReplace(
        call.get(1),
        characters.isEmpty() ? "" : anchored.formatted("[" + Pattern.quote(characters) + "]+"),
        "");
  }

  /** Spark gives bytes for bytes here, where a frame's function would read them as text. */
  static Expr notBinary(Expr text) {
    return Expressions.literal(text)
            .filter(literal -> !literal.type().equals(Type.BINARY))
            .isPresent()
        ? text
        : Expressions.typed(
            texts -> texts.get(0),
            List.of(text),
            terms -> {
              if (terms.get(0).type().equals(Type.BINARY)) {
                throw Operands.mismatch(terms.get(0), "text");
              }
              return terms.get(0);
            });
  }
}
