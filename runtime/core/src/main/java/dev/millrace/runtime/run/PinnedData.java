package dev.millrace.runtime.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.OpenSource;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.Warehouse;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sources and datasets as one request has pinned them, so that all of its transforms see the same
 * rows.
 */
public final class PinnedData {
  private record Opened(OpenSource source, PinnedInput pinned, int epoch) {}

  private final Sources sources;
  private final Warehouse warehouse;
  private final Map<String, Opened> openSources = new ConcurrentHashMap<>();
  private final Map<DatasetName, DatasetState> datasets = new ConcurrentHashMap<>();
  private final Map<List<Object>, PinnedInput.Progress> resumed = new ConcurrentHashMap<>();
  private final AtomicInteger epoch = new AtomicInteger();

  public PinnedData(Sources sources, Warehouse warehouse) {
    this.sources = sources;
    this.warehouse = warehouse;
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  /** The same sources over another view of the datasets. */
  public PinnedData over(Warehouse view) {
    PinnedData pins = new PinnedData(sources, view);
    pins.openSources.putAll(openSources);
    pins.epoch.set(epoch.get());
    return pins;
  }

  public PinnedInput source(String alias, SourceSpec spec) {
    int now = epoch.get();
    return requireNonNull(
            openSources.compute(
                alias,
                (unused, earlier) -> {
                  if (earlier != null && earlier.epoch() == now) {
                    return earlier;
                  }
                  OpenSource source = sources.open(alias, spec);
                  // The same files need not be examined and hashed again.
                  boolean same =
                      earlier != null
                          && earlier.source() instanceof OpenSource.FileSet before
                          && source instanceof OpenSource.FileSet after
                          && before.files().equals(after.files());
                  return new Opened(
                      source,
                      same ? requireNonNull(earlier).pinned() : PinnedInput.of(alias, source),
                      now);
                }))
        .pinned();
  }

  /**
   * Where the step is forecast to go on reading a source, under the columns that it read before.
   * Old files then need no look.
   */
  public Optional<PinnedInput.Progress> resumed(Step step, Binding binding) {
    return binding instanceof Binding.FromSource source
        ? Optional.ofNullable(resumed.get(List.of(step, source.alias())))
        : Optional.empty();
  }

  void resume(Step step, String alias, PinnedInput.Progress progress) {
    resumed.put(List.of(step, alias), progress);
  }

  public DatasetState state(DatasetName dataset) {
    return datasets.computeIfAbsent(dataset, warehouse::state);
  }

  /** A dataset at its last finished build. */
  public Optional<PinnedInput> dataset(DatasetName dataset) {
    DatasetState state = state(dataset);
    return state
        .readable()
        .map(
            version ->
                PinnedInput.of(state, version, () -> Fork.find(warehouse, dataset, version)));
  }

  /**
   * Makes later readers look at the sources again, as after a transform that may have fetched
   * files.
   */
  public void releaseSources() {
    epoch.incrementAndGet();
  }

  /** Makes later readers look at these datasets again, as after a commit. */
  void release(Collection<DatasetName> written) {
    written.forEach(datasets::remove);
  }
}
