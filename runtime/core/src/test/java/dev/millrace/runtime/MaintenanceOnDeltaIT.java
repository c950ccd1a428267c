package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.max;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import org.junit.jupiter.api.Test;

/** Maintains a dataset on Spark while another tool changes its input. */
class MaintenanceOnDeltaIT extends ProjectTestBase {
  @Test
  void copyOnWriteDeletionVectorsAndCompactionAreFollowed() {
    project = TestProject.onDelta(folder);
    Outsider outsider = new Outsider(project);
    project.storeIds("in", WriteMode.OVERWRITE, 11, 21, 12, 22, 13);
    project
        .with(
            TransformDefinition.builder("last")
                .input("in")
                .output("last")
                .compute(
                    arguments ->
                        arguments
                            .frame("in")
                            .groupBy(col("id").mod(10).as("digit"))
                            .agg(max("id").as("id"))),
            TransformDefinition.builder("tens")
                .input("last")
                .output("tens")
                .compute(
                    arguments ->
                        arguments.frame("last").select(col("id").minus(col("digit")).as("tens"))))
        .run();

    project.storeIds("in", WriteMode.APPEND, 32, 14);
    assertMaintained("1|21", "2|32", "3|13", "4|14");
    delete(outsider, 21);
    assertMaintained("1|11", "2|32", "3|13", "4|14");
    Outsider.spark()
        .sql(
            "ALTER TABLE delta.`"
                + outsider.folder("in")
                + "` SET TBLPROPERTIES (delta.enableDeletionVectors = true)");
    outsider.compact("in");
    delete(outsider, 13);
    assertThat(project.table("in").files()).anyMatch(file -> file.deletionVector() != null);
    assertMaintained("1|11", "2|32", "4|14");
    delete(outsider, 32);
    assertMaintained("1|11", "2|22", "4|14");
    assertThat(outsider.rows("tens")).containsExactly("10", "10", "20");
  }

  private void assertMaintained(String... rows) {
    assertThat(project.run(MaintainedHistory.ALWAYS).transforms())
        .allSatisfy(result -> assertThat(result.incremental()).as(result.reason()).isTrue());
    assertThat(project.rows("last")).containsExactly(rows);
  }

  private static void delete(Outsider outsider, long id) {
    Outsider.spark().sql("DELETE FROM delta.`" + outsider.folder("in") + "` WHERE id = " + id);
  }
}
