package dev.millrace.runtime.model;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.runtime.model.Contents.concat;
import static dev.millrace.runtime.model.Contents.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.Datasets;
import dev.millrace.runtime.Disturbance;
import dev.millrace.runtime.model.Ledger.Mark;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the dataset commands, and another Delta writer, do to the output. */
record TableCommands(Project project, Expectations expected) {
  /** Any writing command first finishes what a crash has left. */
  void recover(Disturbance disturbance) {
    MemorySource none = MemorySource.ofRows("none", Schema.parse("id: long"), List.of());
    command(
        disturbance,
        datasets -> datasets.store(none, new DatasetName("scratch"), WriteMode.APPEND),
        List::of);
  }

  void settle() {
    if (!expected.isSettled()) {
      recover(Disturbance.none());
      expected.verify();
    }
  }

  void optimize(int choice, Disturbance disturbance) {
    any(choice)
        .ifPresent(name -> command(disturbance, datasets -> datasets.optimize(name), List::of));
  }

  void vacuum(int choice, Disturbance disturbance) {
    any(choice)
        .ifPresent(name -> command(disturbance, datasets -> datasets.vacuum(name), List::of));
  }

  void restore(int choice, Disturbance disturbance) {
    TableVersion table = project.own(project.output()).orElse(null);
    if (table == null) {
      return;
    }
    TableVersion then = table.at(choice % (table.version() + 1)).orElseThrow();
    List<String> rows =
        then.files().stream().allMatch(then::isReadable) ? Project.rows(then) : null;
    List<Ledger> builds =
        expected.past().stream()
            .filter(
                ledger ->
                    ledger.code() != null
                        && ledger.failed() == null
                        && ledger.stored().out().equals(rows))
            .toList();
    try {
      command(
          disturbance,
          datasets -> datasets.restore(project.output(), then.version()),
          ledger -> builds);
    } catch (MillraceException refused) {
      assertThat(refused.getMessage())
          .containsAnyOf("has only the first batches", "have been vacuumed");
    }
  }

  /** The user changes the declarations once the dataset has its new name. */
  void rename(Disturbance disturbance) {
    DatasetName from = project.output();
    DatasetName to = new DatasetName(from.alias() + "x");
    if (project.own(from).isPresent()) {
      command(disturbance, datasets -> datasets.rename(from, to), List::of);
      if (!expected.isSettled()) {
        recover(Disturbance.none());
      }
      if (project.own(to).isPresent() || !disturbance.hasHappened()) {
        assertThat(project.own(from)).as("the old table").isEmpty();
        project.names =
            new Pipelines.Names(project.names.transform(), project.names.input(), to.alias());
      }
    }
  }

  void delete(int choice, Disturbance disturbance) {
    settle();
    Long key = keyToDelete(choice).orElse(null);
    Consumer<Datasets> delete = datasets -> datasets.delete(project.output(), col("key").eq(key));
    List<Boolean> derived =
        expected.ledgers().stream()
            .map(ledger -> ledger.code() != null && ledger.code().shape() == Shape.DERIVED)
            .distinct()
            .toList();
    if (key != null && derived.equals(List.of(true))) {
      assertThatThrownBy(() -> command(Disturbance.none(), delete, List::of))
          .isInstanceOf(MillraceException.class);
    } else if (key != null && derived.equals(List.of(false))) {
      project.feed.retire(key);
      command(disturbance, delete, ledger -> List.of(without(key, ledger)));
    }
  }

  /** Returns the row, unless there is no table to add it to. */
  Optional<Row> insertFromOutside() {
    Optional<Row> row = project.own(project.output()).map(table -> project.feed.foreignRow());
    row.ifPresent(project::insertFromOutside);
    return row;
  }

  void expectInserted(Row row) {
    expected.advance(
        "an insert",
        ledger ->
            List.of(
                ledger.changing(rows -> concat(rows, List.of(row))).with(Mark.CHANGED_OUTSIDE)));
  }

  void deleteFromOutside(int choice) {
    keyToDelete(choice)
        .ifPresent(
            key -> {
              project.feed.retire(key);
              project.deleteFromOutside(key);
              expected.advance(
                  "a deletion", ledger -> List.of(without(key, ledger).with(Mark.CHANGED_OUTSIDE)));
            });
  }

  private static Ledger without(long key, Ledger ledger) {
    return ledger.changing(rows -> where(rows, row -> row.key() != key)).with(Mark.ERASED);
  }

  /** A stored key that no unread row has, so that its deletion is its last change. */
  private Optional<Long> keyToDelete(int choice) {
    List<Long> keys =
        project.own(project.output()).map(Project::rows).orElse(List.of()).stream()
            .map(row -> Long.valueOf(row.split("\\|", -1)[1]))
            .filter(key -> key < Feed.FIRST_FOREIGN_KEY)
            .filter(
                key -> expected.ledgers().stream().allMatch(ledger -> hasReadAllOf(key, ledger)))
            .toList();
    return keys.isEmpty() ? Optional.empty() : Optional.of(keys.get(choice % keys.size()));
  }

  private boolean hasReadAllOf(long key, Ledger ledger) {
    Shape.Reads reads = project.code.shape().reads;
    if (ledger.failed() != null) {
      return false;
    }
    return reads == Shape.Reads.NOTHING
        ? key < ledger.position().cursor()
        : project.feed.everyRow().stream()
            .filter(row -> row.key() == key)
            .allMatch(
                row ->
                    project.code.shape() != Shape.MERGE_ALL
                        && ledger.position().seen().contains(row));
  }

  private Optional<DatasetName> any(int choice) {
    List<DatasetName> own =
        Stream.of(project.names.output(), project.names.output(), "rejects", "copy", "second")
            .map(DatasetName::new)
            .filter(name -> project.own(name).isPresent())
            .toList();
    return own.isEmpty() ? Optional.empty() : Optional.of(own.get(choice % own.size()));
  }

  /** A command that is cut short has happened in full, or not at all. */
  private void command(
      Disturbance disturbance, Consumer<Datasets> command, Function<Ledger, List<Ledger>> effect) {
    if (project.attempt(disturbance, millrace -> command.accept(millrace.datasets()))) {
      expected.advance(
          "a crash",
          ledger -> Stream.concat(Stream.of(ledger), effect.apply(ledger).stream()).toList());
      expected.noteCrash();
    } else {
      expected.advance("the command", effect::apply);
      expected.noteRecovery();
    }
  }
}
