package dev.millrace.engine.spark.delta;

import static dev.millrace.engine.spark.Rows.plan;
import static dev.millrace.engine.spark.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.TableChange.Operation;
import io.delta.tables.DeltaColumnBuilder;
import io.delta.tables.DeltaTable;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that Delta's own commands made, with features that Millrace's tables lack. */
class TableRulesIT extends TableFixture {
  private static final String COLUMNS = "n: int, x: long";

  @BeforeEach
  void nameTableAsDeltaCan(@TempDir Path warehouse) {
    table = new TestTable(engine, warehouse.resolve("t"));
  }

  @Test
  void anIdentityThatIsAlwaysGeneratedIsRefused() {
    create(x().generatedAlwaysAsIdentity());

    assertThatThrownBy(() -> table.append(plan(COLUMNS, row(1, 5L))))
        .hasMessageContaining("column 'x' is an identity column");
  }

  @Test
  void anIdentityByDefaultTakesValuesButNoNull() {
    create(x().generatedByDefaultAsIdentity());

    assertThatThrownBy(() -> table.append(plan(COLUMNS, row(1, null))))
        .hasMessageContaining("column 'x' has an identity");
    assertThat(table.append(plan(COLUMNS, row(1, 5L))).rows()).containsExactly(row(1, 5L));
  }

  @Test
  void aGeneratedColumnTakesOnlyItsOwnValue() {
    create(x().generatedAlwaysAs("cast(n * 2 as long)"));

    assertThatThrownBy(() -> table.append(plan(COLUMNS, row(1, null))))
        .hasMessageContainingAll("Generated Column", "x");
    assertThat(table.overwrite(plan(COLUMNS, row(1, 2L))).rows()).containsExactly(row(1, 2L));
    assertThat(table.actions(1, "metaData")).isEmpty();
  }

  @Test
  void aDefaultIsNeverReplacedByNull() {
    table.sql(
        "CREATE TABLE %s (n INT, x BIGINT DEFAULT 7) USING delta TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported')");

    assertThatThrownBy(() -> table.append(plan(COLUMNS, row(1, null))))
        .hasMessageContaining("column 'x' has a default");
    assertThat(table.append(plan(COLUMNS, row(1, 5L))).rows()).containsExactly(row(1, 5L));
  }

  @Test
  void aClusteredTableKeepsItsColumnsAndTakesNoPartitions() {
    table.sql("CREATE TABLE %s (n INT, x BIGINT) USING delta CLUSTER BY (x)");

    assertThatThrownBy(() -> table.overwrite(plan(COLUMNS, row(1, 5L)), "n"))
        .hasMessageContaining("it is clustered, so it cannot be partitioned");
    assertThatThrownBy(() -> table.overwrite(plan("n: int", row(1))))
        .hasMessageContaining("it is clustered by 'x'");
    assertThat(table.append(plan(COLUMNS, row(1, 5L))).rows()).containsExactly(row(1, 5L));
  }

  @Test
  void anOverwriteKeepsNotNullAndComments() {
    table.sql(
        "CREATE TABLE %s (n INT NOT NULL COMMENT 'The key', x BIGINT) USING delta COMMENT 'Mine' TBLPROPERTIES (delta.enableInCommitTimestamps = true)");

    table.overwrite(plan(COLUMNS, row(1, 5L))).overwrite(plan("n: long, y: int", row(1L, 2)));

    assertThat(table.actions(1, "metaData")).isEmpty();
    assertThat(table.actions(2, "metaData").get(0).toString().replace("\\", ""))
        .contains("\"long\",\"nullable\":false,\"metadata\":{\"comment\":\"The key\"}", "Mine");
    assertThatThrownBy(() -> table.overwrite(plan("n: long, y: int", row(null, 2))))
        .hasMessageContaining("NOT NULL constraint violated for column: n");
  }

  @Test
  void aChangeDataFeedTakesOnlyChangesOfWholeFiles() {
    createWith("delta.enableChangeDataFeed");

    assertThatThrownBy(this::mergeOneRow).hasMessageContaining("its change data feed");
    table.overwrite(plan(COLUMNS, row(3, 3L)));
    assertThat(
            spark
                .read()
                .format("delta")
                .option("readChangeFeed", true)
                .option("startingVersion", 2)
                .load(table.folder.toString())
                .select("n", "_change_type")
                .collectAsList())
        .map(Object::toString)
        .containsExactlyInAnyOrder("[1,delete]", "[2,delete]", "[3,insert]");
  }

  @Test
  void rowTrackingTakesNothingThatWouldRenumberRows() {
    createWith("delta.enableRowTracking");
    List<DataFile> first = List.copyOf(table.files);

    assertThatThrownBy(this::mergeOneRow).hasMessageContaining("row tracking");
    table.append(plan(COLUMNS, row(3, 3L)));
    assertThat(table.load().select("_metadata.row_id").collectAsList())
        .map(id -> id.getLong(0))
        .containsExactlyInAnyOrder(0L, 1L, 2L);
    table.commit(new TableChange(2, Operation.DELETE, List.of(), first, null));
    assertThatThrownBy(() -> table.restore(1, first)).hasMessageContaining("row tracking");
  }

  private void mergeOneRow() {
    table.commit(
        Operation.MERGE, table.stage(plan(COLUMNS, row(1, 1L), row(2, 9L)), false), table.files);
  }

  private void createWith(String property) {
    table.sql(
        "CREATE TABLE %s (n INT, x BIGINT) USING delta TBLPROPERTIES (" + property + " = true)");
    table.append(plan(COLUMNS, row(1, 1L), row(2, 2L)));
  }

  private DeltaColumnBuilder x() {
    return DeltaTable.columnBuilder(spark, "x").dataType("long");
  }

  private void create(DeltaColumnBuilder x) {
    DeltaTable.create(spark)
        .location(table.folder.toString())
        .addColumn("n", "int")
        .addColumn(x.build())
        .execute();
    table.version = 0;
  }
}
