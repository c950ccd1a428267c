package dev.millrace.runtime.compare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs off rows that differ only in the last bits of their doubles. */
final class NearRows {
  private static final double RELATIVE_TOLERANCE = 1e-9;

  /** For a sum that should be zero, and is a rounding error on one side. */
  private static final double ABSOLUTE_TOLERANCE = 1e-12;

  private NearRows() {}

  /** A row as its finite doubles, and a shape that holds everything else. */
  private record Parts(@Nullable Object shape, List<Double> doubles) {
    static Parts of(List<@Nullable Object> row) {
      List<Double> doubles = new ArrayList<>();
      return new Parts(shape(Canonical.row(row), doubles), doubles);
    }

    private static @Nullable Object shape(@Nullable Object value, List<Double> doubles) {
      if (value instanceof Double number && Double.isFinite(number)) {
        doubles.add(number);
        return Double.class;
      }
      if (value instanceof List<?> list) {
        List<@Nullable Object> shapes = new ArrayList<>();
        list.forEach(element -> shapes.add(shape(element, doubles)));
        return shapes;
      }
      if (value instanceof Map<?, ?> map) {
        Map<Object, @Nullable Object> shapes = new HashMap<>();
        map.entrySet().stream()
            .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
            .forEach(entry -> shapes.put(entry.getKey(), shape(entry.getValue(), doubles)));
        return shapes;
      }
      return value;
    }

    boolean isNear(Parts other) {
      return IntStream.range(0, doubles.size())
          .allMatch(i -> Math.abs(doubles.get(i) - other.doubles.get(i)) <= slack(doubles.get(i)));
    }
  }

  private record Candidate(int position, Parts parts) {}

  /** Takes each pair of near rows out of the two lists. */
  static void cancel(List<List<@Nullable Object>> removed, List<List<@Nullable Object>> added) {
    Map<@Nullable Object, NavigableMap<Double, List<Candidate>>> byShape = new HashMap<>();
    for (int position = 0; position < added.size(); position++) {
      Parts parts = Parts.of(added.get(position));
      if (!parts.doubles().isEmpty()) {
        byShape
            .computeIfAbsent(parts.shape(), shape -> new TreeMap<>())
            .computeIfAbsent(parts.doubles().get(0), first -> new ArrayList<>())
            .add(new Candidate(position, parts));
      }
    }
    BitSet pairedRemoved = new BitSet();
    BitSet pairedAdded = new BitSet();
    for (int position = 0; position < removed.size(); position++) {
      Parts parts = Parts.of(removed.get(position));
      NavigableMap<Double, List<Candidate>> candidates = byShape.get(parts.shape());
      Candidate near = candidates == null ? null : takeNear(parts, candidates);
      if (near != null) {
        pairedRemoved.set(position);
        pairedAdded.set(near.position());
      }
    }
    drop(removed, pairedRemoved);
    drop(added, pairedAdded);
  }

  private static @Nullable Candidate takeNear(
      Parts parts, NavigableMap<Double, List<Candidate>> byFirstDouble) {
    double first = parts.doubles().get(0);
    for (List<Candidate> candidates :
        byFirstDouble.subMap(first - slack(first), true, first + slack(first), true).values()) {
      for (int i = candidates.size() - 1; i >= 0; i--) {
        if (parts.isNear(candidates.get(i).parts())) {
          return candidates.remove(i);
        }
      }
    }
    return null;
  }

  private static double slack(double value) {
    return Math.max(Math.abs(value) * RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE);
  }

  private static void drop(List<List<@Nullable Object>> rows, BitSet positions) {
    List<List<@Nullable Object>> kept =
        IntStream.range(0, rows.size()).filter(i -> !positions.get(i)).mapToObj(rows::get).toList();
    rows.clear();
    rows.addAll(kept);
  }
}
