package dev.millrace.examples.tpch.bench;

import java.math.BigDecimal;

/** The least ratio of a peer's time to Millrace's that meets a target. */
record Goal(String text, double speedUp) {
  static final Goal NONE = new Goal("", 0);
  static final Goal NO_SLOWER = new Goal("no slower", 1);

  static Goal faster(double times) {
    return new Goal(plain(times) + "x faster", times);
  }

  static Goal within(double times) {
    return new Goal("at most " + plain(times) + "x the time", 1 / times);
  }

  private static String plain(double times) {
    return BigDecimal.valueOf(times).stripTrailingZeros().toPlainString();
  }
}
