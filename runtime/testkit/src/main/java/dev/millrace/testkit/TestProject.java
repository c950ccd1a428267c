package dev.millrace.testkit;

import dev.millrace.api.DatasetName;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.compare.Difference;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.MemoryStore;
import dev.millrace.runtime.table.TableVersion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One test's datasets and runs. The runtime is opened for each step, as the command opens it. */
final class TestProject {
  final GivenFiles files = new GivenFiles();

  private final Supplier<List<PipelineDefinition>> declare;
  private final MemoryStore store = new MemoryStore();
  private final Set<DatasetName> given = new HashSet<>();
  private final StandIns standIns = new StandIns(given);
  private final List<RunEvent.Logged> logged = new CopyOnWriteArrayList<>();

  /** By name, the unstored results of the transforms that have been in a run. */
  private final Map<String, Step> results = new TreeMap<>();

  /** The complete rows of the last run's final results. */
  private final Map<String, MemorySource> finals = new HashMap<>();

  private final Map<DatasetName, Step> incrementalOutputs = new LinkedHashMap<>();

  TestProject(Supplier<List<PipelineDefinition>> declare) {
    this.declare = declare;
  }

  static RunResult requireSuccess(RunResult result) {
    for (TransformResult transform : result.transforms()) {
      Failure failure = transform.failure();
      if (transform.status() == Status.FAILED && failure != null) {
        throw new AssertionError(
            Stream.concat(
                    Stream.of(transform.name() + " failed: " + failure.message()),
                    failure.samples().stream())
                .collect(Collectors.joining("\n  ")),
            failure.cause());
      }
    }
    return result;
  }

  void store(Setup setup, String name, Rows rows, WriteMode mode) {
    if (files.folders().containsKey(name)) {
      throw givenBothWays(name);
    }
    DatasetName dataset = new DatasetName(name);
    Schema known =
        store
            .latest(dataset)
            .filter(table -> mode == WriteMode.APPEND)
            .map(TableVersion::schema)
            .orElse(Schema.of());
    try (Millrace millrace = builder(setup).build()) {
      if (mode == WriteMode.APPEND) {
        millrace.datasets().store(rows.read(known), dataset, mode);
      } else {
        millrace.datasets().replace(rows.read(known), dataset);
      }
    }
    given.add(dataset);
  }

  void storeFile(String source, String name, GivenFiles.Content content) {
    DatasetName alias = new DatasetName(source);
    if (store.latest(alias).isPresent()) {
      throw givenBothWays(source);
    }
    files.put(source, name, content);
    given.add(alias);
  }

  private static AssertionError givenBothWays(String name) {
    return new AssertionError(
        "'%s' cannot be both a table and files. Use given and append, or givenFile."
            .formatted(name));
  }

  RunResult run(Setup setup, RunOptions options) {
    logged.clear();
    finals.clear();
    RunOptions chosen = options;
    if (options.select().isEmpty()) {
      Stream<String> replaced =
          declare.get().stream()
              .filter(
                  pipeline ->
                      options.pipeline() == null || pipeline.name().equals(options.pipeline()))
              .flatMap(pipeline -> pipeline.transforms().stream())
              .filter(standIns::replace)
              .map(TransformDefinition::name);
      chosen =
          options.excluding(
              Stream.concat(options.exclude().stream(), replaced).toArray(String[]::new));
    }
    try (Millrace millrace = builder(setup).listener(this::follow).build()) {
      RunResult result =
          millrace.run(options.engine() == null ? chosen.onEngine(setup.engine()) : chosen);
      result.results().stream()
          .filter(RunResult.Rows::complete)
          .forEach(rows -> finals.put(rows.name(), rows.source()));
      return result;
    }
  }

  private void follow(RunEvent event) {
    if (event instanceof RunEvent.Logged line) {
      logged.add(line);
    } else if (event instanceof RunEvent.TransformFinished finished) {
      Step step = finished.step();
      for (OutputSpec output : step.definition().outputs()) {
        if (output.store() == null && output.delivery() == OutputSpec.Delivery.FRAME) {
          results.put(StandIns.nameOf(step.definition(), output), step);
        } else if (output.store() != null && step.definition().incremental().isPresent()) {
          incrementalOutputs.put(output.store().dataset(), step);
        }
      }
    }
  }

  List<String> log(String transform) {
    return logged.stream()
        .filter(line -> line.step().name().equals(transform))
        .map(RunEvent.Logged::line)
        .toList();
  }

  MemorySource rows(Setup setup, String name) {
    Step step = results.get(name);
    if (step == null || store.latest(new DatasetName(name)).isPresent()) {
      return Rows.inMemory(table(name).read(name));
    }
    // A run keeps only the first rows of a final result, and none of one that was passed on.
    return finals.computeIfAbsent(name, unused -> preview(setup, step).rows(name));
  }

  TableVersion table(String alias) {
    return store
        .latest(new DatasetName(alias))
        .orElseThrow(
            () -> {
              List<String> known =
                  Stream.concat(
                          store.list().stream().map(DatasetName::alias), results.keySet().stream())
                      .sorted()
                      .toList();
              return new AssertionError(
                  "Nothing has made or given '%s'%s. There is: %s"
                      .formatted(alias, Names.hint(alias, known), known));
            });
  }

  void compareWithRebuild(Setup setup) {
    if (incrementalOutputs.isEmpty()) {
      throw new AssertionError("No incremental transform has run, so there is nothing to compare.");
    }
    StringBuilder differences = new StringBuilder();
    Map<Step, RunResult> rebuilds = new HashMap<>();
    incrementalOutputs.forEach(
        (dataset, step) -> {
          MemorySource rebuilt =
              rebuilds.computeIfAbsent(step, unused -> preview(setup, step)).rows(dataset.alias());
          Difference difference =
              RowsAssert.compare(rebuilt, table(dataset.alias()).read(dataset.alias()));
          if (!difference.isEmpty()) {
            differences.append(
                "'%s' does not have the rows that a rebuild gives:\n".formatted(dataset));
            differences.append(DifferenceText.of(difference, difference.schemaChanges()));
          }
        });
    if (!differences.isEmpty()) {
      throw new AssertionError(differences.toString());
    }
  }

  private RunResult preview(Setup setup, Step step) {
    try (Millrace millrace = builder(setup).build()) {
      return requireSuccess(
          millrace.preview(
              RunOptions.ALL
                  .inPipeline(step.pipeline())
                  .selecting(step.name())
                  .onEngine(step.engine().name())));
    }
  }

  private Millrace.Builder builder(Setup setup) {
    Millrace.Builder builder = setup.builder();
    files.folders().forEach((source, folder) -> builder.source(source, folder.toString()));
    return builder
        .inMemory(store)
        .pipelines(() -> declare.get().stream().map(standIns::applyTo).toList());
  }
}
