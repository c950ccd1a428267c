package dev.millrace.sql.query;

import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Numbers;
import dev.millrace.sql.syntax.Literals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Works out the counts that a plan must hold as numbers. */
final class Constants {
  private Constants() {}

  /** A constant, or a sum, difference or product of constants. */
  static Optional<Long> wholeNumber(Term term) {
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
}
