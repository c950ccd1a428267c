package dev.millrace.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a source in a process of its own, with a heap of 256 MB. */
final class SmallHeap {
  private SmallHeap() {}

  /** The number of rows, or the message of the refusal. */
  static String read(String... pathAndOptions) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName()));
    command.addAll(List.of(pathAndOptions));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().reduce("", (earlier, last) -> last);
  }

  public static void main(String[] arguments) {
    Object[] options = Arrays.copyOfRange(arguments, 1, arguments.length, Object[].class);
    try (BatchReader batches = new TestFolder(Path.of(".")).read(arguments[0], options).read()) {
      long rows = 0;
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        rows += batch.rows();
      }
      System.out.println(rows + " rows");
    } catch (MillraceException e) {
      System.out.println(e.getMessage());
    }
  }
}
