package dev.millrace.runtime.write;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Role;
import dev.millrace.runtime.store.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The datasets that one attempt at a transform writes, and its commits to them. */
final class Destinations implements AutoCloseable {
  private final Warehouse warehouse;
  private final FrameEngine engine;
  private final CommitGate gate;
  private final Map<DatasetName, DatasetWriter> writers = new LinkedHashMap<>();
  private final Map<DatasetName, OutputResult> results = new ConcurrentHashMap<>();

  Destinations(List<DatasetState> found, Warehouse warehouse, FrameEngine engine, CommitGate gate) {
    this.warehouse = warehouse;
    this.engine = engine;
    this.gate = gate;
    for (DatasetState state : found) {
      writers.put(
          state.name(),
          new DatasetWriter(warehouse, engine, state, manifest -> gate.commit(manifest, false)));
    }
  }

  DatasetWriter get(DatasetName dataset) {
    return requireNonNull(writers.get(dataset));
  }

  Collection<DatasetWriter> all() {
    return writers.values();
  }

  /** Calls {@link #fork} if any of main's datasets is to be added to. */
  void forkIfKept() {
    if (all().stream().anyMatch(writer -> writer.state().inherited() && !writer.isCleared())) {
      fork();
    }
  }

  /** Gives a branch its own copy of all the datasets. */
  void fork() {
    List<DatasetWriter> inherited =
        all().stream().filter(writer -> writer.state().inherited()).toList();
    if (!inherited.isEmpty()) {
      gate.commit(
          new Manifest(inherited.stream().map(writer -> Fork.part(writer.state())).toList()),
          false);
      inherited.forEach(DatasetWriter::refresh);
    }
  }

  /**
   * Ends the open builds of the datasets that are not cleared anyway: takes their batches back, or
   * keeps them as the build {@code kept}.
   */
  void closeOpenBuilds(@Nullable Build kept) {
    List<Manifest.Part> parts = new ArrayList<>();
    for (DatasetWriter writer : all()) {
      DatasetState state = writer.own();
      BuildRecord open = state.open();
      BuildRecord before = state.finished() == null ? open : state.finished();
      if (kept != null && !state.equals(DatasetState.absent(writer.name()))) {
        parts.add(
            state.part(
                null,
                kept,
                open != null ? open.role() : before == null ? Role.SIDE : before.role(),
                true,
                List.of()));
      } else if (open != null && before != null && !writer.isCleared()) {
        Build build =
            state.finished() == null
                ? open.build().reading(Map.of()).at(Build.Stage.RESUMABLE)
                : before.build();
        parts.add(
            state.part(
                withoutBatches(state), build, before.role(), state.isIntact(), before.siblings()));
      }
    }
    if (!parts.isEmpty()) {
      gate.commit(new Manifest(parts), false);
      all().forEach(DatasetWriter::refresh);
    }
  }

  private @Nullable TableChange withoutBatches(DatasetState state) {
    DatasetStore store = warehouse.store();
    String layout =
        state.exists() && state.isUndisturbed()
            ? store
                .materializer(engine::engine)
                .layoutAt(store.uri(state.name()), state.readableVersion())
            : null;
    return state.changeTo(state.filesWithoutBatches().orElseThrow(), layout);
  }

  /**
   * Commits the writes in one manifest, which has a part for each dataset that {@code part} gives
   * one.
   */
  void commit(
      Map<DatasetWriter, DatasetWriter.Write> writes,
      BiFunction<DatasetWriter, @Nullable TableChange, Optional<Manifest.Part>> part,
      @Nullable String claimedState,
      boolean last) {
    List<Manifest.Part> parts = new ArrayList<>();
    for (DatasetWriter writer : all()) {
      DatasetWriter.Write write = writes.get(writer);
      part.apply(writer, write == null ? null : write.change()).ifPresent(parts::add);
    }
    parts.forEach(each -> get(each.dataset()).handOver());
    Map<DatasetName, Long> versions =
        parts.isEmpty() ? Map.of() : gate.commit(new Manifest(parts, claimedState), last);
    writes.forEach(
        (writer, write) ->
            Optional.ofNullable(versions.get(writer.name()))
                .ifPresent(
                    version ->
                        results.merge(
                            writer.name(),
                            new OutputResult(writer.name(), version, write.rows(), write.schema()),
                            (earlier, now) ->
                                new OutputResult(
                                    now.dataset(),
                                    now.version(),
                                    earlier.rows() + now.rows(),
                                    now.schema()))));
  }

  /**
   * Commits writes that belong to no new build, so that the last one stays with all its positions.
   */
  void amend(Map<DatasetWriter, DatasetWriter.Write> writes, Build last, boolean isLast) {
    commit(
        writes,
        (writer, change) -> {
          DatasetState state = writer.own();
          return state.latestRecord() != null
              ? Optional.of(state.amended(change, unused -> last))
              : Optional.ofNullable(change)
                  .map(first -> state.part(first, last, Role.SIDE, true, List.of()));
        },
        null,
        isLast);
  }

  /** What has been committed so far, in the order that the transform declares its datasets. */
  List<OutputResult> results() {
    return writers.keySet().stream().map(results::get).filter(Objects::nonNull).toList();
  }

  @Override
  public void close() {
    all().forEach(DatasetWriter::discardUncommitted);
  }
}
