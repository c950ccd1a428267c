package dev.millrace.testkit.differential;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.maintain.InputChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of files that random inserts, updates, deletes and compactions change. */
final class ChangingTable {
  record File(String name, List<List<@Nullable Object>> rows) {}

  record Commit(List<File> added, List<File> removed, boolean changesData) {}

  private final Dice dice;
  private final Schema schema;
  private final String name;

  /** Values come from the first rows, so that keys go on meeting. */
  private final List<List<@Nullable Object>> pool;

  private final List<File> files = new ArrayList<>();
  private final List<Commit> commits = new ArrayList<>();
  private int written;
  private Plan.Scan scan;

  ChangingTable(Dice dice, Plan.Scan first, String name) {
    this.dice = dice;
    this.schema = first.schema();
    this.name = name;
    this.pool = first.source().read().toRows();
    commit(
        new Commit(
            first.source().read().toList().stream()
                .map(batch -> file(BatchReader.of(List.of(batch)).toRows()))
                .toList(),
            List.of(),
            true));
  }

  String name() {
    return name;
  }

  Plan.Scan scan() {
    return scan;
  }

  List<Commit> commits() {
    return commits;
  }

  /** Makes the next versions, unless the table never had a row to take values from. */
  Optional<InputChange> change(boolean onlyInserts) {
    if (pool.isEmpty()) {
      return Optional.empty();
    }
    List<File> before = List.copyOf(files);
    if (!onlyInserts && dice.percent(15)) {
      commit(new Commit(List.of(file(rowsOf(before).toList())), before, false));
    }
    List<File> removed = files.stream().filter(file -> !onlyInserts && dice.percent(60)).toList();
    int deleted = dice.oneOf(0, 25, 25, 100);
    File inserted = file(dice.several(removed.isEmpty() ? 1 : 0, 3, () -> varied(dice.pick(pool))));
    File rewritten =
        file(
            rowsOf(removed)
                .filter(row -> !dice.percent(deleted))
                .map(row -> dice.percent(25) ? varied(row) : row)
                .toList());
    commit(new Commit(List.of(inserted, rewritten), removed, true));
    List<File> gone = before.stream().filter(file -> !files.contains(file)).toList();
    List<File> added = files.stream().filter(file -> !before.contains(file)).toList();
    return Optional.of(
        new InputChange(source(before), source(added), gone.isEmpty() ? null : source(gone)));
  }

  private void commit(Commit commit) {
    commits.add(commit);
    files.removeAll(commit.removed());
    files.addAll(commit.added());
    scan = new Plan.Scan(source(files));
  }

  private File file(List<List<@Nullable Object>> rows) {
    return new File(written++ + ".parquet", rows);
  }

  private static Stream<List<@Nullable Object>> rowsOf(List<File> some) {
    return some.stream().flatMap(file -> file.rows().stream());
  }

  private List<@Nullable Object> varied(List<@Nullable Object> row) {
    List<@Nullable Object> varied = new ArrayList<>(row);
    for (int column = 0; column < varied.size(); column++) {
      if (dice.percent(30)) {
        varied.set(column, dice.percent(15) ? null : dice.pick(pool).get(column));
      }
    }
    return varied;
  }

  private Source source(List<File> some) {
    return new MemorySource(
        name, schema, some.stream().map(file -> Batch.of(schema, file.rows())).toList());
  }
}
