package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.project.Configuration;
import dev.millrace.cli.project.Invocation;
import dev.millrace.cli.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Projects, source files and jars are compiled, cached and loaded. */
class TargetTest extends CommandTestBase {
  private static final String HELLO = "@Transform public void hello() { System.out.println(%s); }";

  private String run(String arguments) {
    return work.millrace("run --engine local " + arguments).exits(0).out();
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> folders = Files.list(work.cache.resolve("classes"))) {
      return folders.toList();
    }
  }

  private static void tool(String name, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  @Test
  void sourcesAreCompiledAgainOnlyWhenTheirContentChanges() throws IOException {
    work.pipeline(HELLO.formatted("\"one\""));
    assertThat(run("")).startsWith("one");
    work.pipeline(HELLO.formatted("\"one\""));
    assertThat(run("Demo.java")).startsWith("one");
    assertThat(cached()).hasSize(1);

    work.pipeline(HELLO.formatted("\"two\""));
    assertThat(run("")).startsWith("two");
    assertThat(cached()).hasSize(2);
  }

  @Test
  void twoCommandsCanCompileTheSameSourcesAtOnce() throws IOException {
    work.pipeline(COPY);
    Project project =
        new Project(
            Configuration.at(work.folder, new Invocation(null, Map.of())),
            work.cache,
            warning -> {});

    CompletableFuture<Project.Code> other =
        CompletableFuture.supplyAsync(() -> project.load(work.folder));

    assertThat(project.load(work.folder).entries()).isEqualTo(other.join().entries());
    assertThat(cached()).hasSize(1);
  }

  @Test
  void aCompileErrorShowsItsLine() throws IOException {
    work.pipeline("@Transform public Frame a() { return 1; }");

    assertRejected(
        "run",
        "Cannot compile the pipeline",
        "Demo.java:3: error: incompatible types",
        "return 1;");
    assertThat(cached()).isEmpty();
  }

  @Test
  void aFileMayHaveAByteOrderMarkAndAnyName() throws IOException {
    work.pipeline(HELLO.formatted("\"grüß\""));
    work.write("my-pipeline.java", "\uFEFF" + Files.readString(work.folder.resolve("Demo.java")));

    assertThat(run("my-pipeline.java")).startsWith("grüß");
  }

  @Test
  void aJarRunsAndOnlyItsPipelinesAreLoaded() throws IOException {
    work.pipeline(
        HELLO.formatted("\"from the jar\"")
            + "static class Base {} static class Orphan extends Base {}");
    run("");
    Path classes = cached().get(0);
    Files.delete(classes.resolve("Demo$Base.class"));
    tool("jar", "--create", "--file", work.folder.resolve("app.jar"), "-C", classes, ".");

    assertThat(run("app.jar")).startsWith("from the jar");
  }

  @Test
  void librariesAndResourcesReachTheTransforms() throws IOException {
    work.write(
        "lib/Greeter.java",
        "package lib; public class Greeter { public static String greet() { return \"hej \"; } }");
    Path built = work.folder.resolve("built");
    tool("javac", "-proc:none", "-cp", built, "-d", built, work.folder.resolve("lib/Greeter.java"));
    tool("jar", "--create", "--file", work.folder.resolve("lib/greeter.jar"), "-C", built, ".");
    work.pipeline(
        HELLO.formatted(
            "lib.Greeter.greet() + new Scanner(Demo.class.getResourceAsStream(\"/name.txt\")).next()"));
    work.write("src/main/resources/name.txt", "Ada");
    Files.move(
        work.folder.resolve("Demo.java"),
        Files.createDirectory(work.folder.resolve("src/main/java")).resolve("Demo.java"));

    assertRejected("run", "package lib does not exist", "under 'classpath' in millrace.yaml");
    assertThat(run("--classpath lib/greeter.jar")).startsWith("hej Ada");
    work.write("millrace.yaml", "classpath: [lib]");
    assertThat(run("")).startsWith("hej Ada");
  }

  @Test
  void aTargetWithoutPipelinesSaysHowToStart() throws IOException {
    assertRejected("run", "There is no pipeline in", "millrace init");
    assertRejected(
        "run nowhere", "There is no project folder, .java or .sql file, or jar at", "use --select");
    work.write("notes.txt", "").write("broken.jar", "not a zip");
    assertRejected("run notes.txt", "is not a folder, a .java or .sql file, or a jar");
    assertRejected("run broken.jar", "Cannot read the classes in");
    assertRejected("engines --engine-path missing.jar", "missing.jar does not exist");
  }

  @Test
  void initWritesAProjectThatPreviewsAndReplacesNothing() throws IOException {
    work.millrace("init", "Tea & Co").exits(0);

    assertThat(work.millrace("preview --engine local", "Tea & Co").exits(0).out())
        .contains("Green tea", "22.50");
    assertThat(work.folder.resolve("Tea & Co/pom.xml"))
        .content()
        .contains("<artifactId>tea-co</artifactId>");
    work.write("README.md", "mine");
    assertRejected("init .", "it already has README.md");
  }
}
