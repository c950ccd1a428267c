package dev.millrace.examples.tpch.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a contender measured in its own process, which it prints as one line for each piece of work.
 */
record Measurements(Map<String, Measurement> byName) {
  private static final String MARK = "measured";

  static String line(String name, Measurement measurement) {
    Stream<Object> head = Stream.of(MARK, name, measurement.seconds(), measurement.digest().rows());
    return Stream.concat(head, measurement.digest().sums().stream())
        .map(Object::toString)
        .collect(Collectors.joining("\t"));
  }

  static Measurements parse(List<String> lines) {
    Map<String, Measurement> byName = new LinkedHashMap<>();
    for (String line : lines) {
      List<String> cells = List.of(line.split("\t", -1));
      if (cells.get(0).equals(MARK)) {
        Digest digest =
            new Digest(
                Long.parseLong(cells.get(3)), cells.stream().skip(4).map(Double::valueOf).toList());
        byName.put(cells.get(1), new Measurement(Double.parseDouble(cells.get(2)), digest));
      }
    }
    return new Measurements(byName);
  }

  Set<String> names() {
    return byName.keySet();
  }

  Measurement get(String name) {
    return requireNonNull(byName.get(name), () -> "Nothing was measured for " + name);
  }

  Measurements only(Predicate<String> names) {
    Map<String, Measurement> some = new LinkedHashMap<>(byName);
    some.keySet().removeIf(names.negate());
    return new Measurements(some);
  }

  Measurement total() {
    return new Measurement(
        byName.values().stream().mapToDouble(Measurement::seconds).sum(), Digest.NONE);
  }

  Measurement geometricMean() {
    return new Measurement(
        Math.exp(
            byName.values().stream()
                .mapToDouble(each -> Math.log(each.seconds()))
                .average()
                .orElseThrow()),
        Digest.NONE);
  }
}
