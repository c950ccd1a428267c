package dev.millrace.examples.tpch.bench;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** The Markdown table, printed a row at a time. */
final class Report {
  private final PrintStream out;
  private boolean sound = true;

  Report(PrintStream out) {
    this.out = out;
  }

  void begin(Settings settings) {
    out.printf(
        Locale.ROOT,
        "Scale %s, median of %d, %d cores, Java %s%n%n",
        settings.scale(),
        settings.runs(),
        Runtime.getRuntime().availableProcessors(),
        Runtime.version());
    row("Work", "Millrace", "Compared with", "Its time", "Millrace is", "Target", "Met");
    row("---", "--:", "---", "--:", "--:", "---", "---");
  }

  void compare(String work, Measurement ours, String peer, Measurement theirs, Goal goal) {
    double speedUp = theirs.seconds() / ours.seconds();
    String ratio =
        String.format(
            Locale.ROOT,
            speedUp >= 1 ? "%.2fx faster" : "%.2fx slower",
            Math.max(speedUp, 1 / speedUp));
    String met = goal.equals(Goal.NONE) ? "" : speedUp >= goal.speedUp() ? "yes" : "**no**";
    row(
        work,
        time(ours),
        peer,
        time(theirs),
        ratio,
        goal.text(),
        agree(work, ours, peer, theirs) ? met : "**results differ**");
  }

  /** Says so on standard error when they do not. */
  boolean agree(String work, Measurement ours, String peer, Measurement theirs) {
    boolean agree = ours.digest().agreesWith(theirs.digest());
    if (!agree) {
      sound = false;
      System.err.println(
          work + ": Millrace gave " + ours.digest() + ", and " + peer + " gave " + theirs.digest());
    }
    return agree;
  }

  void alone(String work, Measurement ours) {
    row(work, time(ours), "", "", "", "", "");
  }

  void failed(String group, Exception cause) {
    sound = false;
    row(group, "", "", "", "", "", "**failed**");
    cause.printStackTrace(System.err);
  }

  /** Whether everything ran, and all results agreed. */
  boolean isSound() {
    return sound;
  }

  private static String time(Measurement measurement) {
    return new BigDecimal(measurement.seconds(), new MathContext(3)).toPlainString() + " s";
  }

  private void row(String... cells) {
    out.println("| " + String.join(" | ", cells) + " |");
    out.flush();
  }
}
