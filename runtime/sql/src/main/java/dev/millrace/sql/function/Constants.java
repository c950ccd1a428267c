package dev.millrace.sql.function;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Numbers;
import dev.millrace.sql.syntax.Literals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Works out the values that a plan must hold as constants. A parameter gives them as text. */
public final class Constants {
  private Constants() {}

  /** A constant, or a sum, difference or product of constants. */
  public static Optional<Long> wholeNumber(Term term) {
    if (term instanceof Term.Literal literal) {
      return Literals.wholeNumber(literal);
    }
    if (!(term instanceof Term.Call call) || !call.type().kind().isIntegral()) {
      return Optional.empty();
    }
    List<BigDecimal> operands =
        call.arguments().stream()
            .flatMap(operand -> wholeNumber(operand).stream())
            .map(BigDecimal::valueOf)
            .toList();
    Optional<BigDecimal> value =
        operands.size() < call.arguments().size()
            ? Optional.empty()
            : switch (call.function()) {
              case CAST -> Optional.of(operands.get(0));
              case ADD -> operands.stream().reduce(BigDecimal::add);
              case SUBTRACT -> operands.stream().reduce(BigDecimal::subtract);
              case MULTIPLY -> operands.stream().reduce(BigDecimal::multiply);
              default -> Optional.empty();
            };
    return value.map(exact -> (Number) Numbers.exactly(exact, call.type())).map(Number::longValue);
  }

  /** The value of a constant expression, converted to {@code type} where nothing is lost. */
  static <T> Optional<T> valueOf(Expr expression, Class<T> type) {
    Term term;
    try {
      term = Expressions.bind(expression);
    } catch (SchemaException readsColumns) {
      return Optional.empty();
    }
    Optional<?> value;
    if (type.equals(Integer.class)) {
      value = wholeNumber(term).map(number -> Numbers.exactly(number, Type.INT));
    } else if (type.equals(Number.class)) {
      value =
          written(term)
              .filter(text -> text.matches("-?[0-9]*\\.?[0-9]+(E-?[0-9]{1,3})?"))
              .map(BigDecimal::new);
    } else if (type.equals(Boolean.class)) {
      value = written(term).filter(text -> text.matches("(?i)true|false")).map(Boolean::valueOf);
    } else {
      value =
          term instanceof Term.Literal literal
              ? Optional.ofNullable(literal.value())
              : Optional.empty();
    }
    return value.filter(type::isInstance).map(type::cast);
  }

  /** A literal as text, looking through a cast that does not round. */
  private static Optional<String> written(Term term) {
    if (term instanceof Term.Call call
        && call.function() == ScalarFunction.CAST
        && call.arguments().get(0).type().equals(Type.STRING)
        && List.of(Type.DOUBLE, Type.BOOLEAN).contains(call.type())) {
      return written(call.arguments().get(0));
    }
    return term instanceof Term.Literal literal
        ? Optional.ofNullable(literal.value()).map(Object::toString)
        : Optional.empty();
  }
}
