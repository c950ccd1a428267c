package dev.millrace.runtime.model;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A row of an input, or what a transform made of it.
 *
 * @param id unique in a history, so that a lost or doubled row shows
 * @param at orders the changes to a key; unique, and often late
 * @param part the number of the file or commit that brought it
 * @param deletes whether a keyed transform has made a deletion of it
 */
record Row(long id, long key, long at, long part, long amount, boolean deletes) {
  static final String SCHEMA = "id: long, key: long, at: long, part: long, amount: long";

  /** What a cursor fetches at this position. */
  static Row page(long position) {
    return new Row(position, position, position, position, 1, false);
  }

  static String toCsv(List<Row> rows) {
    return rows.stream()
        .map(row -> row.toString().replace('|', ',') + "\n")
        .collect(Collectors.joining("", "id,key,at,part,amount\n", ""));
  }

  /** Checks pass over deletions. */
  boolean breaksCheck() {
    return id % 7 == 3 && !deletes;
  }

  List<Object> values() {
    return List.of(id, key, at, part, amount);
  }

  @Override
  public String toString() {
    return id + "|" + key + "|" + at + "|" + part + "|" + amount;
  }
}
