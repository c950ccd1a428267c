package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A project in a temporary folder, whose pipeline can be swapped between runs. Its sources are the
 * folders {@code raw} and {@code lookup}.
 */
final class TestProject implements AutoCloseable {
  /** Stands for the process dying: nothing in the runtime catches and handles it. */
  static final class Crash extends Error {}

  final Path folder;
  final Millrace millrace;
  final List<RunEvent> events = new CopyOnWriteArrayList<>();
  private final AtomicInteger commitsUntilCrash = new AtomicInteger(-1);
  private Supplier<List<PipelineDefinition>> pipelines = List::of;

  private TestProject(Path folder, UnaryOperator<Millrace.Builder> more) {
    this.folder = folder;
    this.millrace =
        more.apply(
                Millrace.builder()
                    .baseFolder(folder)
                    .source("raw", "raw")
                    .source("lookup", "lookup")
                    .pipelines(() -> pipelines.get())
                    .listener(this::on))
            .build();
  }

  static TestProject inMemory(Path folder) {
    return inMemory(folder, UnaryOperator.identity());
  }

  static TestProject inMemory(Path folder, UnaryOperator<Millrace.Builder> more) {
    return new TestProject(folder, builder -> more.apply(builder.inMemory().engine("local")));
  }

  static TestProject onDelta(Path folder) {
    return onDelta(folder, UnaryOperator.identity());
  }

  static TestProject onDelta(Path folder, UnaryOperator<Millrace.Builder> more) {
    return new TestProject(folder, more);
  }

  private void on(RunEvent event) {
    events.add(event);
    if (event instanceof RunEvent.Committed && commitsUntilCrash.decrementAndGet() == 0) {
      throw new Crash();
    }
  }

  /** Takes annotated classes and objects, and builders. */
  TestProject with(Object... parts) {
    pipelines =
        () -> {
          PipelineDefinition.Builder pipeline = PipelineDefinition.builder("test");
          for (Object part : parts) {
            if (part instanceof TransformBuilder transform) {
              pipeline.add(transform);
            } else {
              pipeline.add(part);
            }
          }
          return List.of(pipeline.build());
        };
    return this;
  }

  TestProject write(String file, String... lines) {
    try {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.write(folder.resolve(file), List.of(lines));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void delete(String path) throws IOException {
    Location.of(folder.resolve(path)).delete();
  }

  /** Stores rows as someone other than a transform would. */
  void store(String alias, WriteMode mode, String schema, List<? extends List<?>> rows) {
    millrace
        .datasets()
        .store(
            MemorySource.ofRows(alias, Schema.parse(schema), rows), new DatasetName(alias), mode);
  }

  void storeIds(String alias, WriteMode mode, long... ids) {
    store(alias, mode, "id: long", LongStream.of(ids).mapToObj(List::of).toList());
  }

  RunResult attempt() {
    return millrace.run(RunOptions.ALL);
  }

  RunResult run() {
    return run(RunOptions.ALL);
  }

  /** Runs, and fails the test unless the run succeeds. */
  RunResult run(RunOptions options) {
    RunResult result = millrace.run(options);
    assertThat(
            result.transforms().stream()
                .map(TransformResult::failure)
                .filter(Objects::nonNull)
                .map(Failure::trace))
        .isEmpty();
    return result;
  }

  /** Runs until right after so many commits. */
  RunResult runUntilCrash(int commits, RunOptions options) {
    commitsUntilCrash.set(commits);
    try {
      return millrace.run(options);
    } finally {
      commitsUntilCrash.set(-1);
    }
  }

  /** The message with which a transform fails. */
  String failure(String transform) {
    TransformResult result = attempt().transform(transform);
    assertThat(result.status()).isEqualTo(Status.FAILED);
    return result.failure().message();
  }

  /**
   * The message of a stop, which {@code plan} must have predicted and which must change nothing.
   */
  String stop(String transform) {
    List<Long> before = versions();
    Forecast.Entry predicted =
        millrace.plan(RunOptions.ALL).entries().stream()
            .filter(entry -> entry.step().name().equals(transform))
            .findFirst()
            .orElseThrow();
    String message = millrace.run(named(transform)).transform(transform).failure().message();
    assertThat(predicted.action()).isEqualTo(Forecast.Action.STOP);
    assertThat(message).endsWith(predicted.reason());
    assertThat(versions()).isEqualTo(before);
    return message;
  }

  private List<Long> versions() {
    return millrace.datasets().list().stream()
        .map(dataset -> table(dataset.alias()).version())
        .toList();
  }

  static RunOptions named(String transform) {
    return RunOptions.ALL.selecting(transform);
  }

  void move(String from, String to) throws IOException {
    Files.createDirectories(folder.resolve(to).getParent());
    Files.move(folder.resolve(from), folder.resolve(to));
  }

  TableVersion table(String alias) {
    return millrace.datasets().find(new DatasetName(alias)).orElseThrow();
  }

  boolean has(String alias) {
    return millrace.datasets().find(new DatasetName(alias)).isPresent();
  }

  List<String> rows(String alias) {
    return rows(table(alias).read(alias));
  }

  /** Each row as its values between bars, sorted. */
  static List<String> rows(Source source) {
    return source.read().toRows().stream()
        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Path target = to.resolve(from.relativize(file));
        if (Files.isDirectory(file)) {
          Files.createDirectories(target);
        } else {
          Files.copy(file, target);
        }
      }
    }
  }

  @Override
  public void close() {
    millrace.close();
  }
}
