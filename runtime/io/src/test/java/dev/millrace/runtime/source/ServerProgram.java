package dev.millrace.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a database server's programs in its own folder. */
record ServerProgram(Path programs, Path home, List<String> prefix) {
  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** The folder that a system property names. Without it, the calling tests are skipped. */
  static Path folder(String property) {
    String programs = System.getProperty(property, "");
    assumeTrue(
        !programs.isEmpty(), property + " does not name the folder of the server's programs");
    return Path.of(programs);
  }

  Process start(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(home.toFile())
        .redirectErrorStream(true)
        .redirectOutput(home.resolve("output.log").toFile())
        .start();
  }

  void run(String program, String... arguments) throws IOException, InterruptedException {
    assertThat(start(program, arguments).waitFor()).as(this::output).isZero();
  }

  String output() {
    try {
      return Files.readString(home.resolve("output.log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
