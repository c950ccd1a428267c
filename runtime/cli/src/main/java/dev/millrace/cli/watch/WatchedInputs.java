package dev.millrace.cli.watch;

import dev.millrace.api.DatasetName;
import dev.millrace.cli.watch.Probe.Pace;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.OpenSource;
import dev.millrace.runtime.source.SourceWatcher;
import dev.millrace.runtime.source.file.UnfinishedFiles;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sources and datasets that the last run read, each with the state in which it saw them. */
final class WatchedInputs implements SourceWatcher, RunListener {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final long RETRY_MILLIS = 100;

  private final FolderEvents events;
  private final Consumer<String> notices;
  private final boolean hasTimer;
  private final Map<List<Object>, Arrivals> arrivals = new ConcurrentHashMap<>();
  private final Set<String> withoutVersions = ConcurrentHashMap.newKeySet();
  private final Map<String, Probe> probes = new ConcurrentHashMap<>();

  /** The sources that this run has opened. The first opening is the one to compare with. */
  private final Set<String> opened = ConcurrentHashMap.newKeySet();

  /** The sources that a transform of this run may fill, for one that {@code depends} on it. */
  private final Set<String> fetched = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Millrace runtime;

  WatchedInputs(FolderEvents events, Consumer<String> notices, boolean hasTimer) {
    this.events = events;
    this.notices = notices;
    this.hasTimer = hasTimer;
  }

  Collection<Probe> probes() {
    return probes.values();
  }

  void forget() {
    probes.clear();
    opened.clear();
    fetched.clear();
    runtime = null;
  }

  /** Until there is a plan, any new dataset may be the one that planning lacks. */
  void readBy(Millrace millrace) {
    runtime = millrace;
    watch("the warehouse", Pace.of(millrace.root()), () -> millrace.datasets().list());
  }

  @Override
  public void on(RunEvent event) {
    Millrace millrace = runtime;
    if (event instanceof RunEvent.RunStarted started && millrace != null) {
      probes.remove("the warehouse");
      if (started.root() != null) {
        // A run that stores opens its sources again once it has the lock.
        opened.clear();
      }
      watchInputs(started.plan().steps(), millrace);
    }
  }

  private void watchInputs(List<Step> steps, Millrace millrace) {
    Set<DatasetName> datasets = new HashSet<>();
    Set<Step> waiting = new HashSet<>();
    for (Step step : steps) {
      if (!step.depends().isEmpty() || step.upstream().stream().anyMatch(waiting::contains)) {
        waiting.add(step);
      }
      for (Binding input : step.inputs().values()) {
        if (input instanceof Binding.FromDataset stored) {
          datasets.add(stored.dataset());
        } else if (input instanceof Binding.FromSource source && waiting.contains(step)) {
          fetched.add(source.alias());
        }
      }
    }
    steps.forEach(step -> step.definition().datasets().forEach(datasets::remove));
    for (DatasetName dataset : datasets) {
      watch(
          "the dataset " + dataset,
          Pace.of(millrace.root()),
          () -> millrace.datasets().find(dataset).map(WatchedInputs::state));
    }
  }

  private void watch(String name, Pace pace, Supplier<Object> state) {
    probes.put(name, Probe.of(name, pace, Probe.stateOf(state), state));
  }

  @Override
  public OpenSource open(
      String alias, @Nullable Location place, Function<WholeFiles, OpenSource> opener) {
    follow(place);
    // What the run fetches itself is whole, and no reason to run again.
    boolean isFetched = fetched.contains(alias);
    WholeFiles files =
        isFetched
            ? UnfinishedFiles::awaitAll
            : arrivals.computeIfAbsent(
                List.of(alias, String.valueOf(place)), unused -> new Arrivals(events, notices));
    Consumer<Object> remember =
        seen -> {
          if (opened.add(alias) || isFetched) {
            probes.put(
                alias,
                Probe.of(
                    alias,
                    Pace.of(place),
                    seen,
                    () -> {
                      follow(place);
                      try {
                        return state(opener.apply(files));
                      } catch (Arrivals.Unfinished notYet) {
                        return seen;
                      }
                    }));
          }
        };
    try {
      OpenSource source = patiently(() -> opener.apply(files));
      remember.accept(Probe.stateOf(() -> state(source)));
      if (source instanceof OpenSource.Query && !hasTimer && withoutVersions.add(alias)) {
        notices.accept(
            "Changes to the database source '%s' start no run. Give it a 'cursor', or add --every."
                .formatted(alias));
      }
      return source;
    } catch (RuntimeException e) {
      remember.accept(e.toString());
      throw e;
    }
  }

  private static OpenSource patiently(Supplier<OpenSource> opener) {
    Instant deadline = Instant.now().plus(LONGEST_WAIT);
    while (true) {
      try {
        return opener.get();
      } catch (Arrivals.Unfinished e) {
        if (Instant.now().isAfter(deadline)) {
          throw e;
        }
      }
      try {
        Thread.sleep(RETRY_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }

  private void follow(@Nullable Location place) {
    Path path = place == null ? null : place.localPath().orElse(null);
    if (path != null) {
      events.follow(Files.isDirectory(path) ? path : path.getParent());
      events.follow(path.resolve("_delta_log"));
    }
  }

  private static Object state(OpenSource source) {
    if (source instanceof OpenSource.Table table) {
      return state(table.version());
    } else if (source instanceof OpenSource.Cursor cursor) {
      return cursor.table().get().extent();
    }
    return source instanceof OpenSource.FileSet files ? files.files() : List.of();
  }

  private static Object state(TableVersion table) {
    return List.of(table.id(), table.version());
  }
}
