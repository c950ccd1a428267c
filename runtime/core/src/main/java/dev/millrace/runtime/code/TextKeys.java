package dev.millrace.runtime.code;

import dev.millrace.api.Check;
import dev.millrace.api.CodeText;
import dev.millrace.api.frame.Expressions;
import java.util.List;
import java.util.Optional;

/**
 * The keys of a transform that was compiled from text, and so has no code of the user's to read.
 */
final class TextKeys {
  private TextKeys() {}

  /** Adds the text, if any, and the checks to what was found in the declaration. */
  static Key of(Findings findings, Optional<CodeText> text, List<Check> checks) {
    text.ifPresent(code -> findings.add("text", code.tokens()));
    findings.add("checks", checks.toString());
    Key key = findings.toKey();
    return new Key(
        key.hash(),
        key.doubts(),
        text.filter(CodeText::usesClock).isPresent()
            || checks.stream().anyMatch(TextKeys::usesClock));
  }

  private static boolean usesClock(Check check) {
    return (check.rule() instanceof Check.Condition row && Expressions.usesClock(row.holds()))
        || (check.rule() instanceof Check.Aggregate all && Expressions.usesClock(all.holds()));
  }
}
