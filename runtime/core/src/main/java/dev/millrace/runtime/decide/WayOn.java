package dev.millrace.runtime.decide;

import java.util.regex.Pattern;

/** A way to go on after a stop, the gentlest first. Each needs the transform to be named. */
public enum WayOn {
  KEEP_ROWS("--keep-rows", "takes the stored rows as they are, and goes on with what is new"),
  RESTATE("--restate \"PREDICATE\"", "does the same, but makes the rows that match again"),
  FULL_REFRESH("--full-refresh", "starts again from nothing");

  private static final Pattern PLAIN = Pattern.compile("[\\w./:][\\w./:=@+-]*|--?\\w[\\w./:=@-]*");

  private final String flag;
  private final String effect;

  WayOn(String flag, String effect) {
    this.flag = flag;
    this.effect = effect;
  }

  /** The line that offers it, ready to paste. {@code run} is the command up to its flags. */
  String offer(String run, String transform) {
    return "%s %s --select %s   # %s".formatted(run, flag, quote(transform), effect);
  }

  /** Any text as one word of a shell's command. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
