package dev.millrace.engine.spark.delta;

import static dev.millrace.engine.spark.Rows.plan;
import static dev.millrace.engine.spark.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.spi.CommitConflictException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.TableChange.Operation;
import dev.millrace.engine.spark.SparkEngineProvider;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TableChangeTest extends TableFixture {
  @Test
  void aCommitStartsNoJobAndLeavesAnUnchangedLayoutAlone() {
    int jobsBefore = spark.sparkContext().dagScheduler().numTotalJobs();
    assertThat(materializer.lastCommit(table.uri())).isEqualTo(Materializer.NO_TABLE);
    table.overwrite(plan("id: int", row(1))).overwrite(plan("id: int", row(2)));
    table.append(plan("id: int", row(3)));
    table.commit(Operation.MERGE, table.stage(plan("id: int", row(4)), false), table.files);
    List<DataFile> merged = List.copyOf(table.files);
    table.commit(new TableChange(3, Operation.DELETE, List.of(), merged, null));
    table.restore(3, merged);

    assertThat(materializer.lastCommit(table.uri())).isEqualTo(5);
    assertThat(spark.sparkContext().dagScheduler().numTotalJobs() - jobsBefore).isEqualTo(4);
    assertThat(LongStream.rangeClosed(1, 5))
        .allSatisfy(version -> assertThat(table.actions(version, "metaData")).isEmpty());
    assertThat(LongStream.rangeClosed(0, 5).mapToObj(at -> table.actions(at, "commitInfo").get(0)))
        .map(info -> info.get("operation").asText() + info.at("/operationParameters/mode").asText())
        .containsExactly(
            "WRITEOverwrite", "WRITEOverwrite", "WRITEAppend", "MERGE", "DELETE", "RESTORE");
    assertThat(table.logFile(5, "crc"))
        .content()
        .contains("allFiles", merged.get(0).path(), "{\"appId\":\"millrace\",\"version\":5");
    assertThat(table.rows()).containsExactly(row(4));
  }

  @Test
  void anotherEngineCommitsWhatWasStagedAndOnlyOnce() {
    List<Object> row = row(1, LocalDateTime.of(2024, 1, 1, 0, 0));
    StagedWrite staged =
        table.stage(plan("`a b`: int, at: timestamp_ntz", List.of(row)), true, "at");
    TableChange change =
        new TableChange(-1, Operation.OVERWRITE, staged.files(), List.of(), staged.layout());

    try (Engine<?> later = new SparkEngineProvider().open(EngineRequest.defaults())) {
      assertThat(later.materializer().orElseThrow().commit(table.uri(), change)).isZero();
    }

    assertThatThrownBy(() -> materializer.commit(table.uri(), change))
        .isInstanceOf(CommitConflictException.class);
    assertThat(table.rows()).containsExactly(row);
  }

  @Test
  void aRewriteKeepsPhysicalNamesAndChangesNoData() {
    table.overwrite(plan("`a b`: int, s: struct<n: int>", row(1, row(2))));
    StagedWrite wider =
        table.stage(plan("`a b`: long, s: struct<n: long>", row(1L, row(2L))), true);
    table.commit(Operation.REWRITE, wider, table.files);

    assertThat(schemaAt(1)).isEqualTo(schemaAt(0).replace("\"integer\"", "\"long\""));
    assertThat(List.of(table.actions(1, "add").get(0), table.actions(1, "remove").get(0)))
        .map(file -> file.get("dataChange"))
        .noneMatch(JsonNode::asBoolean);
    assertThat(table.rows()).containsExactly(row(1L, row(2L)));
  }

  @Test
  void aVersionFromBeforeColumnMappingComesBackUnderTheLaterProtocol() {
    table.overwrite(plan("id: int, city: string", row(1, "Oslo")), "city");
    List<DataFile> first = List.copyOf(table.files);
    table.overwrite(plan("`a b`: int, id: string", row(2, "x")));

    table.restore(0, first);

    assertThat(table.actions(2, "protocol")).isEmpty();
    assertThat(materializer.layoutAt(table.uri(), 0)).isNull();
    table.append(plan("id: int, city: string, n: int", row(3, "Rome", 4)), "city");
    assertThat(table.rows()).containsExactlyInAnyOrder(row(1, "Oslo", null), row(3, "Rome", 4));
  }

  @Test
  void theTablesRulesAreCheckedBeforeTheCommit() {
    table.overwrite(plan("id: int", row(1)));
    table.sql("ALTER TABLE %s SET TBLPROPERTIES (delta.appendOnly = true)");
    TableChange delete = new TableChange(1, Operation.DELETE, List.of(), table.files, null);

    assertThatThrownBy(() -> materializer.check(table.uri(), delete))
        .hasMessageContaining("delta.appendOnly");
    assertThat(materializer.lastCommit(table.uri())).isZero();
  }

  @Test
  void userCodeCannotGetTheMaterializer() {
    assertThat(engine.resource(Materializer.class)).isEmpty();
  }

  private String schemaAt(long version) {
    return table.actions(version, "metaData").get(0).get("schemaString").asText();
  }
}
