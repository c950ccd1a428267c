package dev.millrace.runtime.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.api.Hook;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private Location root() {
    return Location.of(folder.resolve("warehouse"));
  }

  private History history() {
    return new History(root(), warnings::add);
  }

  private Millrace millrace(TransformBuilder... transforms) {
    PipelineDefinition.Builder pipeline = PipelineDefinition.builder("test");
    Stream.of(transforms).forEach(pipeline::add);
    return Millrace.builder()
        .baseFolder(folder)
        .engine("local")
        .environment(Map.of("TOKEN", "hunter2"))
        .pipeline(pipeline.build())
        .build();
  }

  private RunResult run(TransformBuilder... transforms) {
    try (Millrace millrace = millrace(transforms)) {
      return millrace.run(RunOptions.ALL);
    }
  }

  @Test
  void keepsWhatEachTransformDidWithoutSecrets() throws IOException {
    RunResult result =
        run(
            effect("fine", context -> context.log("hello")),
            effect(
                "broken",
                context -> {
                  throw new IllegalStateException("bad token " + context.secret("TOKEN"));
                }),
            effect("held", context -> {}).depends("broken"));
    Execution execution = history().find(null);
    assertThat(execution.id()).isEqualTo(result.execution());
    assertThat(execution.state()).isEqualTo(State.FAILED);
    assertThat(execution.undone())
        .extracting(TransformRun::name, TransformRun::state)
        .containsExactly(tuple("broken", State.FAILED), tuple("held", State.UPSTREAM_FAILED));
    assertThat(execution.undone().get(0).error()).contains("bad token ***");
    assertThat(
            history().log(execution).stream()
                .filter(line -> line.transform().equals("fine"))
                .map(line -> line.text().split(":", 2)[0]))
        .containsExactly("started", "hello", "succeeded");
    for (Location.Entry file : ExecutionFiles.folder(root()).list()) {
      assertThat(new String(file.location().readAllBytes(), UTF_8))
          .startsWith("{\"format\":2,")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aLiveRunShowsAsRunning() {
    List<Execution> seen = new ArrayList<>();
    run(
        effect("first", context -> {}),
        effect("second", context -> seen.add(history().find(null))).depends("first"));
    assertThat(seen.get(0).state()).isEqualTo(State.RUNNING);
    assertThat(seen.get(0).transforms().get(0).state()).isEqualTo(State.SUCCEEDED);
    assertThat(history().find(null).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void aPreviewLeavesNothing() {
    try (Millrace millrace = millrace(effect("a", context -> {}))) {
      assertThat(millrace.preview(RunOptions.ALL.selecting("a")).succeeded()).isTrue();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aHistoryThatCannotBeWrittenChangesNoResult() throws IOException {
    ExecutionFiles.folder(root()).write(new byte[0]);
    assertThat(run(effect("a", context -> {})).succeeded()).isTrue();
  }

  @Test
  void aListingReadsOnlyTheNewestFiles() throws IOException {
    String id = run(effect("a", context -> {})).execution();
    Path executions = ExecutionFiles.folder(root()).localPath().orElseThrow();
    for (int run = 10_000; run < 20_000; run++) {
      Files.createFile(executions.resolve("2000-" + run + ".json"));
    }
    assertThat(history().list(1)).extracting(Execution::id).containsExactly(id);
    assertThat(warnings).isEmpty();
    assertThat(history().find(id.substring(id.length() - 8)).id()).isEqualTo(id);
    assertThatThrownBy(() -> history().find("2000-1000"))
        .hasMessageContaining("stands for 10 runs");
  }

  @Test
  void aDamagedFileIsPassedOverAndANewerFormatIsRefused() throws IOException {
    run(effect("a", context -> {}));
    new ExecutionFiles(root(), "9998").execution().write("{\"format\":1,".getBytes(UTF_8));
    assertThat(history().list(10)).hasSize(1);
    assertThat(warnings).singleElement().asString().contains("9998.json", "changes no dataset");
    new ExecutionFiles(root(), "9999").execution().write("{\"format\":3}".getBytes(UTF_8));
    assertThatThrownBy(() -> history().list(10))
        .hasMessageContainingAll("9999.json", "format version 3");
  }

  @Test
  void anEndlessLogKeepsItsStartAndItsEnd() {
    run(
        effect(
            "chatty",
            context -> IntStream.range(0, 30_000).forEach(line -> context.log("line " + line))));
    List<String> lines = history().log(history().find(null)).stream().map(LogLine::text).toList();
    assertThat(lines)
        .hasSizeLessThan(20_000)
        .contains("line 0", "line 29999")
        .anyMatch(line -> line.endsWith("lines are left out)"));
  }

  @Test
  void historyOfFormat1IsUnderstood() {
    List<String> problems = new ArrayList<>();
    Location stored = Location.of(Path.of("src/test/resources/format-1").toAbsolutePath());

    assertThat(new History(stored, problems::add).list(10)).hasSize(2);
    assertThat(problems).isEmpty();
  }

  @Test
  void runsThatAreOldAndNotAmongTheNewestArePrunedOnceADay(@TempDir Path other) throws IOException {
    Location root = Location.of(other);
    for (int run = 100; run < 205; run++) {
      ExecutionFiles files = new ExecutionFiles(root, "20200101-000000-" + run);
      files.execution().write(new byte[0]);
      files.log().write(new byte[0]);
    }

    Pruning.pruneIfDue(root, Instant.parse("2020-03-31T12:00:00Z"));
    Pruning.pruneIfDue(root, Instant.now());
    assertThat(ExecutionFiles.ids(root)).hasSize(105);

    Pruning.pruneIfDue(root, Instant.now().plus(Duration.ofHours(25)));
    assertThat(ExecutionFiles.ids(root)).hasSize(100).endsWith("20200101-000000-105");
    assertThat(ExecutionFiles.folder(root).list()).hasSize(200);
  }

  private static TransformBuilder effect(String name, Hook work) {
    return TransformDefinition.builder(name)
        .noResult()
        .compute(
            args -> {
              work.run(args.context());
              return null;
            });
  }
}
