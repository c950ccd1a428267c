package dev.millrace.runtime;

import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.TransformBuilder;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.source.SourceSpec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source's bad rows reach their dataset once, with the good ones. */
class SourceQuarantineTest extends ProjectTestBase {
  private static final SourceSpec RAW =
      SourceSpec.of("raw").with("badRows", Map.of("quarantine", "bad", "maxShare", 0.5));

  private List<String> badLines() {
    return project.rows("bad").stream().map(row -> row.substring(0, row.lastIndexOf('|'))).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachBadRowIsStoredOnceThroughACrash(boolean onDelta) {
    project =
        onDelta
            ? TestProject.onDelta(folder, builder -> builder.source("raw", RAW))
            : TestProject.inMemory(folder, builder -> builder.source("raw", RAW));
    TransformBuilder load = copying("load", "raw").output("out").incremental();
    project.with(load).write("raw/1.csv", "id,n", "1,5", "2").run();

    project.write("raw/2.csv", "id,n", "3,oops", "4,7").runUntilCrash(1, RunOptions.ALL);
    project.run();

    assertThat(project.rows("out")).containsExactly("1|5", "4|7");
    assertThat(badLines()).containsExactly("1.csv|3|2", "2.csv|2|3,oops");
    assertThat(project.run().transform("load").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void severalReadersAndRebuildsStoreItOnce() {
    project = TestProject.inMemory(folder, builder -> builder.source("raw", RAW));
    project.with(
        copying("all", "raw").output("all"), copying("load", "raw").output("out").incremental());
    project.write("raw/1.csv", "id,n", "1,5", "2").run();
    project.write("raw/2.csv", "id,n", "3,6").run();
    assertThat(badLines()).containsExactly("1.csv|3|2");

    project
        .write("raw/1.csv", "id,n", "1,5", "2,2", "x,y,z")
        .run(RunOptions.ALL.selecting("load", "all").fullyRefreshed());

    assertThat(project.rows("out"))
        .containsExactly("1|5", "2|2", "3|6")
        .isEqualTo(project.rows("all"));
    assertThat(badLines()).containsExactly("1.csv|4|x,y,z");
  }

  @Test
  void tooManyBadRowsCommitNothing() {
    project = TestProject.inMemory(folder, builder -> builder.source("raw", RAW));
    project
        .with(copying("load", "raw").output("out").incremental())
        .write("raw/1.csv", "id,n", "1,5")
        .run();

    assertThat(project.write("raw/2.csv", "id,n", "2,6", "3", "4").failure("load"))
        .contains("2 of 3 rows are bad");
    assertThat(project.rows("out")).containsExactly("1|5");
    assertThat(project.rows("bad")).isEmpty();
  }
}
