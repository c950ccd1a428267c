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
class SourceQuarantineTest extends RigFixture {
  private static final SourceSpec RAW =
      SourceSpec.of("raw").with("badRows", Map.of("quarantine", "bad", "maxShare", 0.5));

  private List<String> badLines() {
    return rig.rows("bad").stream().map(row -> row.substring(0, row.lastIndexOf('|'))).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachBadRowIsStoredOnceThroughACrash(boolean onDelta) {
    rig =
        onDelta
            ? Rig.onDelta(folder, builder -> builder.source("raw", RAW))
            : Rig.inMemory(folder, builder -> builder.source("raw", RAW));
    TransformBuilder load = copying("load", "raw").output("out").incremental();
    rig.with(load).write("raw/1.csv", "id,n", "1,5", "2").run();

    rig.write("raw/2.csv", "id,n", "3,oops", "4,7").runUntilCrash(1, RunOptions.ALL);
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1|5", "4|7");
    assertThat(badLines()).containsExactly("1.csv|3|2", "2.csv|2|3,oops");
    assertThat(rig.run().transform("load").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void severalReadersAndRebuildsStoreItOnce() {
    rig = Rig.inMemory(folder, builder -> builder.source("raw", RAW));
    rig.with(
        copying("all", "raw").output("all"), copying("load", "raw").output("out").incremental());
    rig.write("raw/1.csv", "id,n", "1,5", "2").run();
    rig.write("raw/2.csv", "id,n", "3,6").run();
    assertThat(badLines()).containsExactly("1.csv|3|2");

    rig.write("raw/1.csv", "id,n", "1,5", "2,2", "x,y,z")
        .run(RunOptions.ALL.selecting("load", "all").fullyRefreshed());

    assertThat(rig.rows("out")).containsExactly("1|5", "2|2", "3|6").isEqualTo(rig.rows("all"));
    assertThat(badLines()).containsExactly("1.csv|4|x,y,z");
  }

  @Test
  void tooManyBadRowsCommitNothing() {
    rig = Rig.inMemory(folder, builder -> builder.source("raw", RAW));
    rig.with(copying("load", "raw").output("out").incremental())
        .write("raw/1.csv", "id,n", "1,5")
        .run();

    assertThat(rig.write("raw/2.csv", "id,n", "2,6", "3", "4").failure("load"))
        .contains("2 of 3 rows are bad");
    assertThat(rig.rows("out")).containsExactly("1|5");
    assertThat(rig.rows("bad")).isEmpty();
  }
}
