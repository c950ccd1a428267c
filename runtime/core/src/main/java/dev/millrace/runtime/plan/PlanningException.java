package dev.millrace.runtime.plan;

import dev.millrace.api.MillraceException;
import java.util.List;
import java.util.stream.Collectors;

/** Everything that is wrong with a request, found before anything ran. */
public final class PlanningException extends MillraceException {
  private final List<Problem> problems;

  /** The subject is what could not be planned, such as {@code pipeline 'shop'}. */
  public PlanningException(String subject, List<Problem> problems) {
    super(
        problems.stream()
            .map(problem -> "\n  " + problem.toString().replace("\n", "\n    "))
            .collect(
                Collectors.joining(
                    "",
                    "Cannot plan "
                        + subject
                        + ": "
                        + problems.size()
                        + (problems.size() == 1 ? " problem" : " problems"),
                    "")));
    this.problems = List.copyOf(problems);
  }

  public List<Problem> problems() {
    return problems;
  }
}
