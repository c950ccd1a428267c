package dev.millrace.runtime.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows that each dataset of the transform has been given, from which its stored rows follow.
 *
 * @param second the second output, which has no check
 */
record Contents(List<Row> out, List<Row> second, List<Row> rejects) {
  static final Contents EMPTY = new Contents(List.of(), List.of(), List.of());

  /** The sorted rows of the transform's datasets. One that does not exist has none. */
  record Stored(List<String> out, List<String> second, List<String> rejects) {}

  /** After the transform has been given these rows of its input. */
  Contents plus(List<Row> input, Code code) {
    List<Row> rows = input.stream().map(code::apply).toList();
    Predicate<Row> isRejected = row -> code.quarantines() && row.breaksCheck();
    List<Row> rejected = concat(rejects, where(rows, isRejected));
    return new Contents(
        concat(out, where(rows, isRejected.negate())),
        code.shape().hasSecondOutput() ? concat(second, rows) : second,
        code.shape() == Shape.MERGE_ALL ? rejected.stream().distinct().toList() : rejected);
  }

  Contents without(Predicate<Row> gone) {
    Predicate<Row> stays = gone.negate();
    return new Contents(where(out, stays), where(second, stays), where(rejects, stays));
  }

  Contents withOut(List<Row> rows) {
    return new Contents(rows, second, rejects);
  }

  /** After a new check has judged the stored rows. */
  Contents judged() {
    return new Contents(
        where(out, row -> !row.breaksCheck()),
        second,
        concat(rejects, where(out, Row::breaksCheck)));
  }

  /** Each key's latest change, unless that deletes it. Of two of one age the later one counts. */
  List<Row> merged() {
    return out.stream()
        .collect(Collectors.toMap(Row::key, row -> row, (a, b) -> a.at() > b.at() ? a : b))
        .values()
        .stream()
        .filter(row -> !row.deletes())
        .sorted(Comparator.comparing(Row::id))
        .toList();
  }

  Stored stored(Shape shape) {
    return new Stored(
        shape == Shape.HISTORY ? versions() : sorted(shape.hasKeys() ? merged() : out),
        shape == Shape.RUNNING_TOTAL
            ? List.of(second.stream().mapToLong(Row::amount).sum() + "|" + second.size())
            : sorted(second),
        sorted(rejects));
  }

  /** A version lasts until the next change to its key. */
  private List<String> versions() {
    List<String> versions = new ArrayList<>();
    for (Row row : where(out, change -> !change.deletes())) {
      Long end =
          out.stream()
              .filter(next -> next.key() == row.key() && next.at() > row.at())
              .map(Row::at)
              .min(Long::compare)
              .orElse(null);
      versions.add(row + "|" + row.at() + "|" + end);
    }
    return sorted(versions);
  }

  static List<Row> where(List<Row> rows, Predicate<Row> wanted) {
    return rows.stream().filter(wanted).toList();
  }

  static List<Row> concat(List<Row> some, List<Row> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  private static List<String> sorted(List<?> rows) {
    return rows.stream().map(String::valueOf).sorted().toList();
  }
}
