package dev.millrace.runtime.run;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Names runs, such as {@code 20270102-081828-123-9f3a}: the start in UTC to the millisecond, so
 * that names sort by time, and a random tail.
 */
final class ExecutionIds {
  private ExecutionIds() {}

  static String next(Instant started) {
    LocalDateTime time = LocalDateTime.ofInstant(started, ZoneOffset.UTC);
    return String.format(
        Locale.ROOT,
        "%04d%02d%02d-%02d%02d%02d-%03d-%04x",
        time.getYear(),
        time.getMonthValue(),
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond(),
        time.getNano() / 1_000_000,
        ThreadLocalRandom.current().nextInt(1 << 16));
  }
}
