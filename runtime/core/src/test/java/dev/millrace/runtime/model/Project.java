package dev.millrace.runtime.model;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.Disturbance;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.model.Contents.Stored;
import dev.millrace.runtime.store.Branches;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.table.TableVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The project under test as its user has it now. A runtime lives until it crashes. */
final class Project implements AutoCloseable {
  static final String BRANCH = "trial";
  private static final Set<String> UNCHECKED_COLUMNS = Set.of("gone", "failed_checks");

  final Path folder;
  final Feed feed;
  Code code;
  Pipelines.Names names = new Pipelines.Names("subject", "raw", "out");
  boolean isOnBranch;
  private final Storage storage;
  private final Map<List<Object>, Millrace> runtimes = new HashMap<>();
  private volatile Disturbance disturbance = Disturbance.none();

  Project(Path folder, Storage storage, Code code, Feed feed) {
    this.folder = folder;
    this.storage = storage;
    this.code = code;
    this.feed = feed;
  }

  <T> T ask(Disturbance disturbance, Function<Millrace, T> command) {
    this.disturbance = disturbance;
    return command.apply(runtime(isOnBranch));
  }

  /** Returns whether the disturbance cut it short. */
  boolean attempt(Disturbance disturbance, Consumer<Millrace> command) {
    this.disturbance = disturbance;
    try {
      command.accept(runtime(isOnBranch));
    } catch (Disturbance.Crash | RuntimeException e) {
      if (!disturbance.hasHappened()) {
        throw e;
      }
    }
    if (disturbance.hasHappened()) {
      close();
    }
    return disturbance.hasHappened();
  }

  void onMain(Consumer<Millrace> command) {
    disturbance = Disturbance.none();
    command.accept(runtime(false));
  }

  private Millrace runtime(boolean branched) {
    return runtimes.computeIfAbsent(List.of(branched, names.input()), unused -> open(branched));
  }

  private Millrace open(boolean branched) {
    Millrace.Builder builder =
        Millrace.builder().baseFolder(folder).pipelines(() -> List.of(Pipelines.of(code, names)));
    if (!feed.isTable()) {
      builder.source(names.input(), "raw");
    }
    if (branched) {
      builder.branch(BRANCH);
    }
    return Disturbance.install(storage.configure(builder), () -> disturbance).build();
  }

  @Override
  public void close() {
    runtimes.values().forEach(Millrace::close);
    runtimes.clear();
  }

  DatasetName output() {
    return new DatasetName(names.output());
  }

  /** The table, unless the chosen branch reads it from main. */
  Optional<TableVersion> own(DatasetName dataset) {
    return store().latest(dataset);
  }

  boolean hasBranch() {
    return new Branches(storage.main()).names().contains(BRANCH);
  }

  Stored stored() {
    DatasetStore store = own(output()).isPresent() ? store() : storage.main();
    return new Stored(rows(store, names.output()), rows(store, "second"), rows(store, "rejects"));
  }

  List<String> rows(String alias) {
    return rows(own(new DatasetName(alias)).isPresent() ? store() : storage.main(), alias);
  }

  private static List<String> rows(DatasetStore store, String alias) {
    return store.latest(new DatasetName(alias)).map(Project::rows).orElse(List.of());
  }

  /** Each row as its values between bars, sorted. */
  static List<String> rows(TableVersion table) {
    List<String> columns = table.schema().names();
    return table.read("rows").read().toRows().stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .filter(column -> !UNCHECKED_COLUMNS.contains(columns.get(column)))
                    .mapToObj(column -> String.valueOf(row.get(column)))
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  void insertFromOutside(Row row) {
    List<Object> values = new ArrayList<>(row.values());
    if (own(output()).orElseThrow().schema().names().contains("valid_from")) {
      values.add(row.at());
      values.add(null);
    }
    storage.insert(store(), output(), values);
  }

  void deleteFromOutside(long key) {
    storage.deleteKey(store(), output(), key);
  }

  private DatasetStore store() {
    return isOnBranch ? new Branches(storage.main()).store(BRANCH) : storage.main();
  }
}
