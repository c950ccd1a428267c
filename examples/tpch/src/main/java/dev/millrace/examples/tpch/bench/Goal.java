package dev.millrace.examples.tpch.bench;

import java.math.BigDecimal;

/** The least ratio of a peer's time to Millrace's that meets a target. */
record Goal(String text, double speedUp) {
  static final Goal NONE = new Goal("", 0);
  static final Goal NO_SLOWER = new Goal("no slower", 1);

  static Goal faster(int times) {
    return new Goal(times + "x faster", times);
  }

  static Goal within(double times) {
    return new Goal(
        "at most " + BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "x the time",
        1 / times);
  }
}
