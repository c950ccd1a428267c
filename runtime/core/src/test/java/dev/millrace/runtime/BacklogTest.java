package dev.millrace.runtime;

import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.source.SourceSpec;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One run takes many files in several builds. */
class BacklogTest extends ProjectTestBase {
  private final List<Long> batches = new ArrayList<>();
  private int failsAt = -1;

  @BeforeEach
  void start() {
    project =
        TestProject.inMemory(
            folder, builder -> builder.source("raw", SourceSpec.of("raw").with("maxFiles", 2)));
    project.with(
        copying("load", "raw")
            .output("out")
            .incremental(IncrementalSpec.DEFAULT.withSemanticVersion(1))
            .takesContext()
            .compute(
                args -> {
                  if (batches.size() == failsAt) {
                    Transforms.fail();
                  }
                  batches.add(args.frame("raw").count());
                  return args.frame("raw");
                }),
        copying("all", "raw").output("all"));
    for (int file = 1; file <= 5; file++) {
      project.write("raw/" + file + ".csv", "id,n", file + "," + (file == 5 ? "0.5" : ""));
    }
  }

  @Test
  void aRunBuildsUntilItHasCaughtUp() {
    TransformResult result = project.run().transform("load");

    assertThat(batches).containsExactly(2L, 2L, 1L);
    assertThat(result.outputs().get(0).rows()).isEqualTo(5);
    assertThat(project.rows("out")).hasSize(5).isEqualTo(project.rows("all"));
    assertThat(project.run().transform("load").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void aFailureKeepsTheBuildsBeforeIt() {
    failsAt = 1;
    assertThat(project.failure("load")).contains("the line went dead");
    assertThat(project.rows("out")).containsExactly("1|null", "2|null");
    assertThat(project.table("out").schema().type(1)).isEqualTo(Type.DOUBLE);

    failsAt = -1;
    project.write("raw/0.csv", "id,n", "0,1").run();

    assertThat(batches).containsExactly(2L, 2L, 2L);
    assertThat(project.rows("out")).hasSize(6).isEqualTo(project.rows("all"));
  }

  @Test
  void aFullRefreshRebuildsOnce() {
    project.run(TestProject.named("load").fullyRefreshed());

    assertThat(batches).containsExactly(2L, 2L, 1L);
    assertThat(project.rows("out")).hasSize(5);
  }
}
