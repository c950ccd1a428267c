package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process of {@code millrace watch --json}, and the documents that it has printed. */
final class Watching implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  final Process process;
  private final Workspace work;
  private int runs;

  Watching(Workspace work, String flags) throws IOException {
    this.work = work;
    this.process =
        work.start(
            ("watch --json " + flags).strip(),
            Stream.concat(
                    Programs.jvmFlags().stream(),
                    Stream.of("-Xmx1g", "-XX:SoftRefLRUPolicyMSPerMB=0"))
                .toArray(String[]::new));
  }

  /** Gives a file its name only when it is whole. */
  void land(String file, String text) throws IOException {
    work.write(file + ".tmp", text);
    Files.move(
        work.folder.resolve(file + ".tmp"),
        work.folder.resolve(file),
        StandardCopyOption.ATOMIC_MOVE);
  }

  void edit(String file, String pattern, String replacement) throws IOException {
    String text = Files.readString(work.folder.resolve(file));
    assertThat(text).containsPattern(pattern);
    work.write(file, text.replaceAll(pattern, replacement));
  }

  /** Waits until the next run, and all that follows it, has ended. */
  Outcome next() throws Exception {
    runs++;
    await(() -> errors().lines().filter(line -> line.startsWith("Watching for")).count() >= runs);
    return new Outcome(0, documents().get(runs - 1), errors());
  }

  Outcome succeeds() throws Exception {
    Outcome run = next();
    assertThat(run.json().get("status").asText()).as(run.out()).isEqualTo("succeeded");
    return run;
  }

  /** The rows that the next run writes to its first transform's first dataset. */
  long rowsOfNextRun() throws Exception {
    return succeeds().json().at("/transforms/0/outputs/0/rows").asLong(-1);
  }

  /** Lets several polls pass. */
  void staysIdle() throws Exception {
    Thread.sleep(1500);
    assertThat(documents()).as(errors()).hasSize(runs);
  }

  void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(process.isAlive() && Instant.now().isBefore(deadline))
          .as("still watching, after:%n%s", errors())
          .isTrue();
      Thread.sleep(20);
    }
  }

  String errors() throws IOException {
    return new String(Files.readAllBytes(work.folder.resolveSibling("err")), UTF_8);
  }

  /** How many objects of a class the process has after a full collection. */
  long liveObjects(String className) throws IOException {
    String histogram = jcmd("GC.class_histogram");
    assertThat(histogram).contains("java.lang.String");
    Matcher line =
        Pattern.compile("(?m)^ *\\d+: +(\\d+) +\\d+ +" + Pattern.quote(className) + "( |$)")
            .matcher(histogram);
    return line.find() ? Long.parseLong(line.group(1)) : 0;
  }

  /** Millrace's own threads. Spark's pools take some hundred runs to grow to their limits. */
  long ownThreads() throws IOException {
    return jcmd("Thread.print").lines().filter(line -> line.startsWith("\"millrace")).count();
  }

  private String jcmd(String command) throws IOException {
    String program = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    return new String(
        new ProcessBuilder(program, Long.toString(process.pid()), command)
            .start()
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }

  private List<String> documents() throws IOException {
    return Files.readAllLines(work.folder.resolveSibling("out"));
  }

  @Override
  public void close() {
    Programs.kill(process);
  }
}
