package dev.millrace.runtime.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** Delivers made-up rows, from a test or as a process of its own. */
final class Sender {
  static final Schema NOTES = Schema.parse("id: long, note: string");
  private static final int BATCH_ROWS = 1_000;

  private Sender() {}

  static Target open(Path folder, SinkSpec spec, Map<String, SourceSpec> sources) {
    Secrets secrets = new Secrets(Map.of("PASSWORD", "hunter2", "WRONG", "not-the-password"));
    ClassLoader loader = Sender.class.getClassLoader();
    return new Targets(
            Location.of(folder.resolve("warehouse")),
            new Sources(folder, Map.of(), secrets, loader),
            sources,
            secrets,
            loader)
        .open(spec);
  }

  static SinkSpec table(String url, String table) {
    return SinkSpec.table("notes", url, table)
        .with("user", "ann")
        .with("password", "${env:PASSWORD}");
  }

  static Receipt receipt(long version, Schema schema, String... keys) {
    return new Receipt(
        "here", "out", "notes", "id", version, "files" + version, schema, List.of(keys));
  }

  /** Batches of 1,000 rows and half a megabyte. {@code atEnd} runs once all have been taken. */
  static Source notes(int batches, Runnable atEnd) {
    return new Source() {
      @Override
      public String name() {
        return "notes";
      }

      @Override
      public Schema schema() {
        return NOTES;
      }

      @Override
      public long estimatedBytes() {
        return 0;
      }

      @Override
      public List<Split> splits(ScanRequest request) {
        throw new UnsupportedOperationException();
      }

      @Override
      public BatchReader read() {
        AtomicInteger taken = new AtomicInteger();
        return () -> {
          long first = (long) taken.get() * BATCH_ROWS;
          if (taken.getAndIncrement() == batches) {
            atEnd.run();
            return null;
          }
          return Batch.of(
              NOTES,
              LongStream.range(first, first + BATCH_ROWS)
                  .mapToObj(id -> List.of(id, "x".repeat(500)))
                  .toList());
        };
      }
    };
  }

  /** Sends 60 MB from a heap of 48 MB, and is killed before it can finish. */
  static void killDuringDelivery(Path folder, String address, String table, Runnable meanwhile)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Sender.class.getName(),
                folder.toString(),
                address,
                table)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("sent");
      meanwhile.run();
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  public static void main(String[] arguments) {
    SinkSpec spec =
        arguments[2].isEmpty()
            ? SinkSpec.file("notes", arguments[1])
            : table(arguments[1], arguments[2]);
    Target target = open(Path.of(arguments[0]), spec, Map.of());
    target.replace(
        target.look(),
        notes(
            120,
            () -> {
              System.out.println("sent");
              new CompletableFuture<>().join();
            }),
        receipt(99, NOTES, "id"));
  }
}
