package dev.millrace.runtime.check;

import dev.millrace.api.Check;

/**
 * How one check came out.
 *
 * @param target the input or output that was checked
 * @param violations the rows that broke it, or 1 for a broken rule about the whole dataset
 * @param message what was found, without data rows; empty when it passed
 */
public record CheckResult(
    String name, String target, Check.Action action, long violations, String message) {
  public boolean passed() {
    return violations == 0;
  }
}
