package dev.millrace.examples.tpch.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the groups share: the inputs, the report, scratch folders and the means to start contenders.
 */
final class Harness implements AutoCloseable {
  private final Settings settings;
  private final Report report;
  private final Inputs inputs;
  private final Path scratch = Files.createTempDirectory("millrace-benchmark");
  private boolean isCommandPrepared;

  Harness(Settings settings, Report report) throws IOException {
    this.settings = settings;
    this.report = report;
    this.inputs = new Inputs(settings.data(), settings.scale());
  }

  Settings settings() {
    return settings;
  }

  int runs() {
    return settings.runs();
  }

  @Nullable String postgres() {
    return settings.postgres();
  }

  Report report() {
    return report;
  }

  Inputs inputs() {
    return inputs;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "run");
  }

  /**
   * A copy of a pipeline class's file, for the command to compile away from this project's
   * settings.
   */
  Path sourceOf(Class<?> pipeline) throws IOException {
    Path file =
        Settings.ROOT
            .resolve("examples/tpch/src/main/java")
            .resolve(pipeline.getName().replace('.', '/') + ".java");
    return Files.copy(file, newFolder().resolve(pipeline.getSimpleName() + ".java"));
  }

  /**
   * Lets the command build itself and make its class archive, as it has after a user's first run.
   */
  void prepareCommand() throws IOException, InterruptedException {
    if (!isCommandPrepared) {
      millrace("warm-up");
      isCommandPrepared = true;
    }
  }

  Finished millrace(Object... arguments) throws IOException, InterruptedException {
    return start(List.of(Settings.ROOT.resolve("millrace").toString()), arguments);
  }

  Finished python(String script, Object... arguments) throws IOException, InterruptedException {
    return start(
        List.of(
            settings.python(),
            Settings.ROOT.resolve("examples/tpch/src/main/python").resolve(script).toString()),
        arguments);
  }

  /** A new JVM with default settings, but for its heap and the packages that Spark needs opened. */
  Finished java(Class<?> main, int heapGigabytes, Object... arguments)
      throws IOException, InterruptedException {
    return start(javaCommand(main, heapGigabytes, List.of()), arguments);
  }

  /** The same, where Spark starts a master and two executors of one core as processes. */
  Finished javaWithCluster(Class<?> main, int heapGigabytes, Object... arguments)
      throws IOException, InterruptedException {
    // Spark's launcher insists on this folder, though the class path has all that it needs.
    Path home = newFolder();
    Files.createDirectory(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    List<String> flags =
        List.of(
            "-Dspark.master=local-cluster[2,1,2048]",
            "-Dspark.executor.memory=2g",
            "-Dspark.ui.enabled=false",
            "-Dspark.executor.extraClassPath=" + System.getProperty("java.class.path"));
    return start(
        javaCommand(main, heapGigabytes, flags),
        Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13"),
        arguments);
  }

  private List<String> javaCommand(Class<?> main, int heapGigabytes, List<String> flags) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--add-opens"))
        .forEach(command::add);
    command.addAll(flags);
    command.addAll(
        List.of(
            "-Xmx" + heapGigabytes + "g",
            "-D" + Stopwatch.RUNS + "=" + runs(),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    return command;
  }

  @Override
  public void close() throws IOException {
    Location.of(scratch).delete();
  }

  private Finished start(List<String> program, Object... arguments)
      throws IOException, InterruptedException {
    return start(program, Map.of(), arguments);
  }

  private Finished start(List<String> program, Map<String, String> environment, Object[] arguments)
      throws IOException, InterruptedException {
    List<String> command =
        Stream.concat(program.stream(), Arrays.stream(arguments).map(Object::toString)).toList();
    Path folder = newFolder();
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().putAll(environment);
    long started = System.nanoTime();
    int status = builder.start().waitFor();
    double seconds = Stopwatch.secondsSince(started);
    if (status != 0) {
      List<String> errors =
          new String(Files.readAllBytes(err), UTF_8)
              .lines()
              .filter(line -> !line.startsWith("\tat "))
              .toList();
      throw new IOException(
          program.get(program.size() - 1)
              + " ended with status "
              + status
              + ":\n"
              + String.join("\n", errors.subList(Math.max(0, errors.size() - 20), errors.size())));
    }
    return new Finished(seconds, out);
  }

  /** A process that ended well, with its whole time and the file of its standard output. */
  record Finished(double seconds, Path output) {
    Measurements measurements() throws IOException {
      return Measurements.parse(Files.readAllLines(output));
    }
  }
}
