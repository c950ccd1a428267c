package dev.millrace.runtime.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The input's rows, in parts: the files of a folder, or the commits of a table. */
final class Feed {
  static final long FIRST_FOREIGN_KEY = 1_000_000;
  private static final int KEYS_IN_USE = 4;

  private final boolean isTable;
  private final NavigableMap<Long, List<Row>> parts = new TreeMap<>();
  private final NavigableMap<Long, List<Row>> expired = new TreeMap<>();
  private final Set<Row> overwriting = new HashSet<>();
  private final List<Long> keys = new ArrayList<>(List.of(0L, 1L, 2L, 3L));
  private long nextKey = KEYS_IN_USE;
  private long nextId = 1;
  private long nextPart = 1;

  Feed(boolean isTable) {
    this.isTable = isTable;
  }

  boolean isTable() {
    return isTable;
  }

  List<Row> rows() {
    return parts.values().stream().flatMap(List::stream).toList();
  }

  /** With the rows of the parts that may come back. */
  List<Row> everyRow() {
    return Contents.concat(rows(), expired.values().stream().flatMap(List::stream).toList());
  }

  List<Row> rowsOf(long part) {
    return parts.get(part);
  }

  List<Long> parts() {
    return List.copyOf(parts.keySet());
  }

  /** Returns the new part. */
  long land(Random random) {
    long part = nextPart++;
    parts.put(part, newRows(part, random));
    return part;
  }

  /** Gives a file other rows. */
  void alter(long part, Random random) {
    parts.put(part, newRows(part, random));
  }

  /** Puts one new part in the place of all. */
  long overwrite(Random random) {
    parts.clear();
    long part = land(random);
    overwriting.addAll(rowsOf(part));
    return part;
  }

  /** Takes the oldest part away. */
  long expire() {
    long part = parts.firstKey();
    expired.put(part, parts.remove(part));
    return part;
  }

  boolean hasExpiredParts() {
    return !expired.isEmpty();
  }

  long bringBack() {
    long part = expired.lastKey();
    parts.put(part, expired.remove(part));
    return part;
  }

  /** No later row has this key, so nothing may bring it back once it is deleted. */
  void retire(long key) {
    if (keys.remove(Long.valueOf(key))) {
      keys.add(nextKey++);
    }
  }

  /** A row that no input has, with a key and a partition of its own. */
  Row foreignRow() {
    long number = FIRST_FOREIGN_KEY + 7 * nextId++;
    return new Row(number, number, number, number, 1, false);
  }

  /** The unread rows of files that were read with other rows. */
  List<Row> altered(Set<Row> seen) {
    Set<Long> read = seen.stream().map(Row::part).collect(Collectors.toSet());
    return Contents.where(rows(), row -> !seen.contains(row) && read.contains(row.part()));
  }

  /** The unread rows that came in the place of others. */
  List<Row> replacements(Set<Row> seen) {
    return isTable ? Contents.where(rows(), overwriting::contains) : altered(seen);
  }

  private List<Row> newRows(long part, Random random) {
    List<Row> rows = new ArrayList<>();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      long id = nextId++;
      long key = keys.get(random.nextInt(KEYS_IN_USE));
      rows.add(
          new Row(id, key, random.nextInt(5) * 1000L + id, part, 1 + random.nextInt(9), false));
    }
    return rows;
  }
}
