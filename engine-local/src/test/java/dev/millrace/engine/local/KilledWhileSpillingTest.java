package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class KilledWhileSpillingTest {
  @Test
  void noFileIsLeft(@TempDir Path folder) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                HalfReadSort.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("reading");
      Path real = folder.toRealPath();
      assertThat(openFiles(process)).anyMatch(file -> file.startsWith(real));
    } finally {
      process.destroyForcibly().waitFor();
    }

    assertThat(folder).isEmptyDirectory();
  }

  private static List<Path> openFiles(Process process) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> links = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      for (Path link : links.toList()) {
        try {
          files.add(Files.readSymbolicLink(link));
        } catch (IOException closed) {
          // The process has closed it since the listing.
        }
      }
    }
    return files;
  }

  /** Sorts far more than its budget, and waits after the first rows. */
  static final class HalfReadSort {
    private static final int ROWS = 10_000;

    private HalfReadSort() {}

    public static void main(String[] arguments) throws IOException {
      ScatteredSource ids =
          new ScatteredSource(
              Schema.parse("id: long"),
              300,
              split -> {
                long[] values = LongStream.range(0, ROWS).map(row -> row * 300 + split).toArray();
                return new Batch(ROWS, List.of(new LongVector(Type.LONG, ROWS, values, null)));
              });
      EngineRequest request =
          new EngineRequest(
              Map.of("memory", "1m"),
              Map.of(),
              List.of(),
              HalfReadSort.class.getClassLoader(),
              List.of());
      try (Engine<?> engine = new LocalEngineProvider().open(request);
          BatchReader sorted =
              engine.rows(
                  Frame.of("ids", new Plan.Scan(ids), engine::rows)
                      .orderBy(col("id").desc())
                      .plan())) {
        System.out.println(sorted.next() == null ? "no rows" : "reading");
        System.in.readAllBytes();
      }
    }
  }
}
