package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The processes that a test starts, each with a log file. Closing ends them and their children. */
final class Programs implements AutoCloseable {
  static final String LOOPBACK = "127.0.0.1";
  private static final Duration PATIENCE = Duration.ofMinutes(8);

  private final Path logs;
  private final Map<Process, Path> started = new LinkedHashMap<>();

  Programs(Path logs) throws IOException {
    this.logs = Files.createDirectories(logs);
  }

  /** The flags with which this JVM was opened up for Spark, and the quickest start. */
  static List<String> jvmFlags() {
    return Stream.concat(
            ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-opens")),
            Stream.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"))
        .toList();
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  Process start(Path folder, Map<String, String> environment, List<String> command)
      throws IOException {
    Path log = logs.resolve(started.size() + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.put(process, log);
    return process;
  }

  String log(Process process) throws IOException {
    return new String(Files.readAllBytes(started.get(process)), UTF_8);
  }

  void succeeds(Process process) throws IOException, InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
        .as("ended, after:%n%s", log(process))
        .isTrue();
    assertThat(process.exitValue()).as("exit status, after:%n%s", log(process)).isZero();
  }

  /** Waits for something that the process is to bring about. */
  void await(Process process, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(process.isAlive() && Instant.now().isBefore(deadline))
          .as("still at work, after:%n%s", log(process))
          .isTrue();
      Thread.sleep(200);
    }
  }

  void maven(Path project, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(System.getProperty("millrace.maven"), "-q", "-B"));
    command.addAll(List.of(arguments));
    succeeds(start(project, Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"), command));
  }

  /** Copies the jars of Maven {@code <dependency>} elements into a folder. */
  Path fetch(Path folder, String dependencies) throws IOException, InterruptedException {
    Path project = Files.createTempDirectory(logs, "fetch");
    Files.writeString(
        project.resolve("pom.xml"),
        """
        <project><modelVersion>4.0.0</modelVersion>
          <groupId>test</groupId><artifactId>fetch</artifactId><version>1</version>
          <dependencies>%s</dependencies>
        </project>"""
            .formatted(dependencies));
    maven(
        project,
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies",
        "-DincludeScope=runtime",
        "-DoutputDirectory=" + folder);
    return folder;
  }

  static String dependency(String group, String artifact, String version) {
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
        .formatted(group, artifact, version);
  }

  /** Ends a process and its children as the loss of their machine would. */
  static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    started.keySet().stream().filter(Process::isAlive).forEach(Programs::kill);
  }
}
