package dev.millrace.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriterLockTest {
  @TempDir Path folder;

  private static WriterLock take(Path root) {
    return WriterLock.acquire(Location.of(root), Duration.ZERO, holder -> {});
  }

  @Test
  void secondWriterInTheSameProcessIsRefusedAndTheFirstKeepsTheLock() throws Exception {
    try (WriterLock first = take(folder)) {
      Path otherName = Files.createSymbolicLink(folder.resolve("link"), folder);
      assertThatThrownBy(() -> take(otherName))
          .isInstanceOf(MillraceException.class)
          .hasMessageContainingAll("Another writer", "process " + ProcessHandle.current().pid());
      first.check();
      assertThat(startHolder().waitFor()).as("another process is still kept out").isEqualTo(1);
    }
    take(folder).close();
  }

  @Test
  void waitsForTheHolderAndSaysSoOnce() {
    List<String> told = new ArrayList<>();
    WriterLock first = take(folder);
    try (WriterLock second =
        WriterLock.acquire(
            Location.of(folder),
            Duration.ofMinutes(1),
            holder -> {
              told.add(holder);
              first.close();
            })) {
      second.check();
      assertThat(told).singleElement().asString().startsWith("process ");
      assertThatThrownBy(first::check).hasMessageContaining("Lost the writer's lock");
    }
  }

  @Test
  void killedProcessLosesTheLock() throws Exception {
    Process holder = startHolder();
    try (BufferedReader output = holder.inputReader(UTF_8)) {
      assertThat(output.readLine()).isEqualTo("held");
      assertThatThrownBy(() -> take(folder)).hasMessageContaining("process " + holder.pid());
    } finally {
      holder.destroyForcibly().waitFor();
    }
    take(folder).close();
  }

  @Test
  void writerWhoseLockFileWasDeletedCommitsNoMore() throws IOException {
    try (WriterLock first = take(folder)) {
      Location.of(folder).resolve("_millrace").delete();
      assertThatThrownBy(first::check).hasMessageContaining("the file is gone");
    }
  }

  @Test
  void warehouseThatCannotBeWrittenIsAClearError() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> take(file))
        .isInstanceOf(MillraceException.class)
        .hasMessageContainingAll("Cannot write to the warehouse " + file, "--warehouse");
  }

  private Process startHolder() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
            java,
            "-cp",
            System.getProperty("java.class.path"),
            Holder.class.getName(),
            folder.toString())
        .start();
  }

  static final class Holder {
    private Holder() {}

    public static void main(String[] arguments) throws IOException {
      try (WriterLock lock = take(Path.of(arguments[0]))) {
        System.out.println("held");
        System.in.transferTo(OutputStream.nullOutputStream());
        lock.check();
      }
    }
  }
}
