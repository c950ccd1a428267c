package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The commands that write through Spark. */
class DatasetCommandIT extends CommandTestBase {
  @Test
  void anImportedDatasetCanBeComparedRestoredAndCompacted() throws IOException {
    work.write("a.csv", "id;price\n1;1,5\n2;2,5\n")
        .write("b.csv", "id,price\n2,3.5\n3,4.5\n")
        .write("c.csv", "id,price,note\n4,1.0,x\n");
    work.millrace("dataset import a.csv shop/prices").exits(0);
    work.millrace("dataset import b.csv shop/prices").exits(0);

    assertThat(work.millrace("dataset diff shop/prices --key id").exits(0).out())
        .contains(
            "from version 0 to version 1", "1 row removed", "1 row added", "1 row changed in price")
        .containsPattern("id +column +before +after")
        .containsPattern("2 +price +2.5 +3.5");
    assertThat(show("shop/prices --version 0")).containsExactly("id,price", "1,1.5", "2,2.5");
    assertRejected("dataset show shop/prices --version 9", "has no version 9", "0 to 1");
    assertRejected("dataset diff shop/prices --key key", "The key 'key' is not a column");
    assertRejected("dataset vacuum shop/price", "(closest: 'shop/prices')");

    work.millrace("dataset restore shop/prices --version 0").exits(0);
    work.millrace("dataset import c.csv shop/prices --mode append").exits(0);
    JsonNode appended = work.millrace("dataset diff shop/prices --json").exits(0).json();
    work.millrace("dataset optimize shop/prices").exits(0);

    assertThat(appended.at("/schemaChanges/0/column").asText()).isEqualTo("note");
    assertThat(appended.get("added").asInt()).isEqualTo(1);
    assertThat(work.millrace("dataset diff shop/prices").out()).contains("no difference");
    assertThat(work.millrace("dataset vacuum shop/prices").exits(0).out())
        .contains("Deleted 0 files");
    assertThat(show("warehouse/shop/prices"))
        .containsExactlyInAnyOrder("id,price,note", "1,1.5,", "2,2.5,", "4,1.0,x");
    assertThat(work.millrace("dataset list").out()).containsPattern("shop/prices +4 +3 +1");
    assertThat(
            work.millrace("dataset transactions shop/prices --json")
                .json()
                .findValuesAsText("version"))
        .containsExactly("0", "1", "2", "3", "4");
  }

  @Test
  void aBranchIsComparedWithMainAndThenDeleted() throws IOException {
    work.pipeline(COPY).write("new.csv", "id,city,amount\n1,Oslo,11\n2,Rome,25\n3,Oslo,5\n");
    work.millrace("run").exits(0);
    work.millrace("run --branch trial --source orders=new.csv").exits(0);

    assertThat(work.millrace("dataset diff copy --branch trial --key id").exits(0).out())
        .contains("of main", "of trial", "1 row changed in amount")
        .doesNotContain("added");
    assertThat(work.millrace("branch list").out()).isEqualTo("trial\n");
    assertRejected("branch delete trail", "There is no branch 'trail' (closest: 'trial')");
    assertRejected("dataset diff copy --branch trail", "There is no branch 'trail'");
    work.millrace("dataset import new.csv extra").exits(0);
    assertThat(work.millrace("dataset list --branch trial").exits(0).out())
        .contains("extra (main)")
        .doesNotContain("copy (main)");
    assertThat(work.millrace("dataset import new.csv orders --branch trial").exits(0).err())
        .contains("transforms read the source 'orders', not this dataset");

    work.millrace("branch delete trial").exits(0);

    assertThat(work.millrace("branch list").out()).isEmpty();
    assertThat(show("copy")).contains("1,Oslo,10");
  }
}
