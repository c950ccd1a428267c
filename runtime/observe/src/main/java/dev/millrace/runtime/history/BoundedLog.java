package dev.millrace.runtime.history;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A run's log, which keeps its start and its end when a transform prints without end. */
final class BoundedLog {
  private static final int LONGEST_LINE = 4_000;
  private static final int CHARACTERS_AT_EACH_END = 500_000;
  private static final int OVERHEAD_OF_A_LINE = 50;

  private final List<LogLine> first = new ArrayList<>();
  private final Deque<LogLine> last = new ArrayDeque<>();
  private long firstSize;
  private long lastSize;
  private long dropped;

  void add(Instant time, String transform, String text) {
    LogLine line =
        new LogLine(
            time,
            transform,
            text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text);
    if (firstSize < CHARACTERS_AT_EACH_END) {
      first.add(line);
      firstSize += size(line);
      return;
    }
    last.add(line);
    lastSize += size(line);
    while (lastSize > CHARACTERS_AT_EACH_END) {
      lastSize -= size(last.remove());
      dropped++;
    }
  }

  private static int size(LogLine line) {
    return line.text().length() + OVERHEAD_OF_A_LINE;
  }

  List<LogLine> lines() {
    List<LogLine> lines = new ArrayList<>(first);
    if (dropped > 0) {
      lines.add(new LogLine(last.element().time(), "", "(" + dropped + " lines are left out)"));
    }
    lines.addAll(last);
    return lines;
  }
}
