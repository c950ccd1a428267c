package dev.millrace.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.runtime.engine.EngineCatalog;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the suite in a process of its own, whose zone, locale and charset all differ from the usual.
 */
final class ForeignMachine {
  private ForeignMachine() {}

  static void assertConforms(String engine, Path folder) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--add-opens="))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-Duser.language=tr",
            "-Duser.country=TR",
            "-Duser.timezone=Asia/Kathmandu",
            "-Dfile.encoding=ISO-8859-9",
            "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(ForeignMachine.class.getName(), engine));
    Path log = folder.resolve("output.txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = builder.start();
    try {
      int status = process.waitFor();

      assertThat(Files.readString(log, StandardCharsets.ISO_8859_1))
          .contains("passed in tr_TR, Asia/Kathmandu, ISO-8859-9");
      assertThat(status).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] arguments) throws Throwable {
    EngineProvider provider =
        EngineCatalog.discover(ForeignMachine.class.getClassLoader())
            .find(arguments[0])
            .orElseThrow();
    try (Engine<?> engine = provider.open(EngineRequest.defaults())) {
      Subject subject = new Subject(provider, engine);
      for (DynamicTest test :
          EngineConformance.topics().flatMap(topic -> topic.tests(subject)).toList()) {
        test.getExecutable().execute();
      }
    }
    System.out.println(
        "passed in "
            + Locale.getDefault()
            + ", "
            + TimeZone.getDefault().getID()
            + ", "
            + Charset.defaultCharset());
  }
}
