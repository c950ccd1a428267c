package dev.millrace.api;

import java.util.List;
import java.util.stream.Collectors;

/** Mistakes in text that was given to compile, such as SQL. Planning reports each at its place. */
public final class CompileException extends MillraceException {
  /**
   * One mistake.
   *
   * @param place file, line and column, such as {@code paid.sql:3:8}
   */
  public record Mistake(String place, String message) {
    @Override
    public String toString() {
      return place + ": " + message;
    }
  }

  private final transient List<Mistake> mistakes;

  public CompileException(List<Mistake> mistakes) {
    super(mistakes.stream().map(Mistake::toString).collect(Collectors.joining("\n")));
    this.mistakes = List.copyOf(mistakes);
  }

  public List<Mistake> mistakes() {
    return mistakes;
  }
}
