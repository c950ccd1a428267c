package dev.millrace.runtime.compare;

import dev.millrace.api.frame.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The positions, pair by pair, of the columns that two schemas both have. */
record SharedColumns(List<Integer> before, List<Integer> after) {
  /** A name that occurs twice, as after a join, is paired in order. */
  static SharedColumns of(Schema before, Schema after) {
    Map<String, Deque<Integer>> unpaired = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int column = 0; column < after.size(); column++) {
      unpaired.computeIfAbsent(after.field(column).name(), name -> new ArrayDeque<>()).add(column);
    }
    List<Integer> inBefore = new ArrayList<>();
    List<Integer> inAfter = new ArrayList<>();
    for (int column = 0; column < before.size(); column++) {
      Deque<Integer> candidates = unpaired.get(before.field(column).name());
      if (candidates != null && !candidates.isEmpty()) {
        inBefore.add(column);
        inAfter.add(candidates.remove());
      }
    }
    return new SharedColumns(inBefore, inAfter);
  }
}
