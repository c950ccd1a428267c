package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The steps of docs/changing.md, typed as a user would, on Spark and Delta. */
class LivePipelineIT extends CommandTestBase {
  private static final String ORDERS =
      """
      @Transform @Incremental(allowRetention = true) @Output("%s")
      public Frame load(@Input("orders") Frame added) {
        return added.withColumn("amount", col("amount").multiply(%d));
      }
      @Checks("load") public List<Check> checks() {
        return List.of(Check.that("small", col("amount").lt(%d)).orQuarantine("rejects"));
      }
      @Transform @Output("total") public Frame total(@Input("%1$s") Frame all) {
        return all.agg(sum("amount").as("amount"));
      }
      """;

  private void edit(String alias, int factor, int limit) throws IOException {
    work.pipeline(ORDERS.formatted(alias, factor, limit))
        .write("millrace.yaml", "sources:\n  orders: landing\n");
  }

  private void assertRefused(String line, String cause) {
    assertThat(work.millrace(line).exits(1).err()).contains(cause).doesNotContain("\tat ");
  }

  @Test
  void aStopOffersCommandsThatKeepTheExpiredRows() throws IOException {
    edit("sales", 1, 10_000);
    work.write("landing/1.csv", "id,amount\n1,10\n").write("landing/2.csv", "id,amount\n2,20\n");
    work.millrace("run").exits(0);
    Files.delete(work.folder.resolve("landing/1.csv"));
    edit("sales", 100, 10_000);

    assertThat(work.millrace("plan --json").each("action")).containsEntry("load", "stop");
    assertThat(work.millrace("run").exits(1).err())
        .containsSubsequence(
            "a rebuild would lose the rows of '1.csv'",
            "millrace run --keep-rows --select load",
            "millrace run --restate \"PREDICATE\" --select load",
            "millrace run --full-refresh --select load");
    work.millrace("run --full-refresh").exits(1);
    assertRejected("run --keep-rows", "--select");
    assertRejected("run --select load --restate id>", "--restate");
    assertThat(work.millrace("run --select load --restate di>1").exits(1).err()).contains("'di'");
    assertThat(show("sales")).containsExactlyInAnyOrder("id,amount", "1,10", "2,20");

    work.millrace("run --select sales --restate id>1").exits(0);
    work.millrace("run").exits(0);
    assertThat(show("sales")).containsExactlyInAnyOrder("id,amount", "1,10", "2,2000");
    assertThat(show("total")).containsExactly("amount", "2010");
  }

  @Test
  void rowsAreReleasedAndErasedAndTheirDatasetIsRenamed() throws IOException {
    edit("sales", 1, 25);
    work.write("landing/1.csv", "id,amount\n1,10\n2,20\n3,30\n4,99\n");
    work.millrace("run").exits(0);
    work.millrace("check").exits(0);

    edit("sales", 1, 50);
    work.millrace("dataset release rejects").exits(0);
    assertThat(show("rejects")).containsExactly("id,amount,failed_checks", "4,99,small");

    assertRefused("dataset delete total --where amount>0", "again from sales");
    assertRefused("dataset delete sales --where di=1", "'di'");
    assertRefused("dataset import landing/1.csv sales", "--replace");
    assertThat(work.millrace("dataset delete sales --where id=1").exits(0).out()).contains("1 row");

    assertRefused("dataset rename sales total", "already a dataset 'total'");
    work.millrace("dataset rename sales all_sales").exits(0);
    edit("all_sales", 1, 50);
    work.write("landing/2.csv", "id,amount\n5,5\n").millrace("run").exits(0);
    assertThat(show("all_sales")).containsExactlyInAnyOrder("id,amount", "2,20", "3,30", "5,5");
    assertThat(show("total")).containsExactly("amount", "55");

    work.millrace("dataset import landing/2.csv old").exits(0);
    work.pipeline(COPY);
    assertThat(work.millrace("dataset list").exits(0).out())
        .containsPattern("total .*no longer written")
        .doesNotContainPattern("old .*no longer");
    work.millrace("dataset drop total").exits(0);
    assertRejected("dataset show total", "There is no dataset 'total'");
  }
}
