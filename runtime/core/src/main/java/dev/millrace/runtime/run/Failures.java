package dev.millrace.runtime.run;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.runtime.check.CheckFailure;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.secret.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;

/** Puts what was thrown into words. */
public final class Failures {
  private Failures() {}

  public static Failure of(Throwable cause, Secrets secrets) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    List<String> samples =
        cause instanceof CheckFailure checks
            ? checks.samples().stream().map(secrets::mask).toList()
            : List.of();
    return new Failure(
        secrets.mask(message(cause)), samples, secrets.mask(trace.toString()), cause);
  }

  /**
   * Millrace's own messages stand alone. Anything else gets its type, and the line of the user's
   * code that it came through.
   */
  static String message(Throwable cause) {
    String text =
        cause instanceof MillraceException ? String.valueOf(cause.getMessage()) : cause.toString();
    if (cause instanceof MillraceException && !(cause instanceof SchemaException)) {
      return text;
    }
    StackTraceElement[] frames = cause.getStackTrace();
    for (int i = 0; i < frames.length; i++) {
      if (frames[i].getClassName().equals(Call.class.getName())
          && frames[i].getMethodName().equals("run")) {
        return Arrays.stream(frames, 0, i)
            .filter(Failures::isUsers)
            .reduce((inner, outer) -> outer)
            .map(frame -> text + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse(text);
      }
    }
    return text;
  }

  private static boolean isUsers(StackTraceElement frame) {
    return frame.getModuleName() == null
        && frame.getLineNumber() > 0
        && !frame.getClassName().startsWith("dev.millrace.api.");
  }
}
