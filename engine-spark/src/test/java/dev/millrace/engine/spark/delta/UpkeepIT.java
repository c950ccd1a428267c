package dev.millrace.engine.spark.delta;

import static dev.millrace.engine.spark.Rows.plan;
import static dev.millrace.engine.spark.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.TableChange.Operation;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Delta's own commands replay the log as Spark jobs, which makes these tests slow. */
class UpkeepIT extends TableFixture {

  @Test
  void cloneChangesAndDeletesNothingOfItsSource() throws IOException {
    table.overwrite(plan("id: int, code: string", row(1, "x/y"), row(2, "a%2Fb")), "code");
    table.append(plan("id: int, code: string", row(3, "x/y")), "code");
    List<Path> sourceFiles = table.parquetFiles();
    age(sourceFiles);
    TestTable clone = new TestTable(engine, table.folder.resolveSibling("clone"));
    materializer.shallowClone(
        table.uri(),
        0,
        clone.uri(),
        Map.of("origin", "main", "delta.deletedFileRetentionDuration", "interval 0 hours"));
    assertThat(clone.rows()).containsExactlyInAnyOrder(row(1, "x/y"), row(2, "a%2Fb"));
    assertThat(clone.actions(0, "metaData").get(0).at("/configuration/origin").asText())
        .isEqualTo("main");

    assertThat(materializer.lastCommit(clone.uri())).isEqualTo(-1);
    clone.version = 0;
    clone.actions(0, "add").forEach(add -> clone.files.add(dataFile(add)));
    clone.overwrite(plan("id: int", row(9)));
    assertThat(clone.rows()).containsExactly(row(9));
    assertThat(materializer.vacuum(clone.uri(), Set.of())).isZero();
    assertThat(table.parquetFiles()).isEqualTo(sourceFiles);
  }

  @Test
  void optimizeRestoreAndVacuumKeepTheRows() throws IOException {
    table.overwrite(plan("id: int", row(1)));
    List<DataFile> first = List.copyOf(table.files);
    table.append(plan("id: int, n: int", row(2, 2)));
    materializer.optimize(table.uri());
    assertThat(table.actions(2, "add"))
        .singleElement()
        .satisfies(add -> assertThat(add.get("dataChange").asBoolean()).isFalse());

    table.version = 2;
    table.files.clear();
    table.files.add(dataFile(table.actions(2, "add").get(0)));
    table.restore(0, first);

    Path orphan = Files.createFile(table.folder.resolve("part-orphan.parquet"));
    Path branchUses = Files.createFile(table.folder.resolve("part-a%2F b.parquet"));
    age(table.parquetFiles());
    assertThat(materializer.vacuum(table.uri(), Set.of(branchUses.toUri()))).isOne();
    assertThat(table.parquetFiles()).hasSize(4).contains(branchUses).doesNotContain(orphan);
    assertThat(table.rows()).containsExactly(row(1));
  }

  @Test
  void removesAFileThatHasADeletionVector() {
    table.overwrite(plan("id: int", row(1), row(2), row(3)));

    spark.sql(
        "ALTER TABLE delta.`"
            + table.folder.toString().replace("`", "``")
            + "` SET TBLPROPERTIES (delta.enableDeletionVectors = true)");
    DeltaTable.forPath(spark, table.folder.toString()).delete("id = 1");
    table.version = 2;
    DataFile withVector = dataFile(table.actions(2, "add").get(0));
    assertThat(withVector.deletionVector()).isNotNull();

    table.commit(Operation.MERGE, table.stage(plan("id: int", row(7)), false), List.of(withVector));
    assertThat(table.rows()).containsExactly(row(7));

    table.files.remove(0);
    table.sql("ALTER TABLE %s SET TBLPROPERTIES (delta.enableDeletionVectors = false)");
    table.restore(2, List.of(withVector));
    assertThat(table.rows()).containsExactlyInAnyOrder(row(2), row(3));
    assertThat(materializer.lastCommit(table.uri())).isEqualTo(5);
  }

  private static DataFile dataFile(JsonNode add) {
    Map<String, String> partition = new HashMap<>();
    add.get("partitionValues")
        .properties()
        .forEach(value -> partition.put(value.getKey(), value.getValue().textValue()));
    return new DataFile(
        add.get("path").asText(),
        add.get("size").asLong(),
        0,
        partition,
        -1,
        add.get("stats").asText(),
        add.has("deletionVector") ? add.get("deletionVector").toString() : null);
  }

  private static void age(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(30))));
    }
  }
}
