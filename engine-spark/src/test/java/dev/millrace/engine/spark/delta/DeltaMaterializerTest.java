package dev.millrace.engine.spark.delta;

import static dev.millrace.engine.spark.Rows.plan;
import static dev.millrace.engine.spark.Rows.row;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.CommitConflictException;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.TableChange.Operation;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class DeltaMaterializerTest extends TableFixture {

  @Test
  void eachSmallWriteIsOneJobAndOneVersion() throws IOException {
    int jobsBefore = spark.sparkContext().dagScheduler().numTotalJobs();
    table.overwrite(plan("id: int", row(1), row(2)));
    table.append(plan("id: int, city: string", row(3, "Oslo")));
    table.overwrite(plan("n: long", row(4L)));
    table.append(plan("n: long"));
    commitNothingUpTo(4);

    assertThat(spark.sparkContext().dagScheduler().numTotalJobs() - jobsBefore).isEqualTo(4);
    assertThat(table.actions(0, "protocol"))
        .hasToString("[{\"minReaderVersion\":1,\"minWriterVersion\":2}]");
    assertThat(table.actions(3, "add")).isEmpty();
    assertThat(table.files)
        .singleElement()
        .satisfies(
            file -> {
              assertThat(file.rows()).isOne();
              assertThat(file.stats()).contains("\"minValues\":{\"n\":4}");
            });
    assertThat(table.parquetFiles()).as("one for each write with rows").hasSize(3);
    assertThat(table.logFile(4, "crc")).content().contains("allFiles", table.files.get(0).path());

    String last = table.files.get(0).path();
    table.commit(new TableChange(4, Operation.DELETE, List.of(), table.files, null));
    assertThat(table.actions(5, "remove"))
        .singleElement()
        .extracting(file -> file.get("path").asText())
        .isEqualTo(last);
  }

  @Test
  void partitionValuesComeBackAsTheyWent() {
    List<List<Object>> rows = new ArrayList<>();
    for (String text :
        Arrays.asList(
            "x/y",
            "a%2Fb",
            "09:30",
            " a b ",
            "a+b=c",
            "007",
            "null",
            "Zürich 東京",
            "long".repeat(100),
            null)) {
      rows.add(
          row(
              text,
              rows.size(),
              Instant.parse("1500-01-01T09:30:00.000001Z"),
              new BigDecimal("0.00000010"),
              LocalDateTime.of(2024, 3, 31, 2, 30, 0, 1000)));
    }
    StagedWrite staged =
        table.stage(
            plan(
                "text: string, id: int, at: timestamp, price: decimal(10,8), wall: timestamp_ntz",
                rows),
            true,
            "TEXT",
            "at",
            "price",
            "wall");
    assertThat(engine.rows(staged.rows()).toRows()).containsExactlyInAnyOrderElementsOf(rows);
    Dataset<?> one =
        ((Dataset<?>) ((Plan.Held) staged.rows()).frame()).filter(col("text").equalTo("x/y"));
    assertThat(one.count()).isOne();
    table.commit(Operation.APPEND, staged, List.of());

    assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(rows);
    assertThat(table.actions(0, "protocol")).asString().contains("timestampNtz");
  }

  @Test
  void statisticsBoundEveryValue() {
    String schema =
        "n: short, price: decimal(10,2), wide: decimal(38,1), day: date, at: timestamp, wall: timestamp_ntz, text: string,"
            + " ratio: float, odd: double, gap: int, list: array<int>, place: struct<zip: long>, flag: boolean";
    Plan rows =
        plan(
            schema,
            row(
                (short) -1,
                new BigDecimal("-0.10"),
                new BigDecimal("-1234567890123456789012345.6"),
                LocalDate.of(1500, 2, 28),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                LocalDateTime.of(2024, 1, 1, 0, 0),
                "a".repeat(40),
                0.5f,
                1.0,
                null,
                row(1),
                row(7L),
                true),
            row(
                (short) 2,
                new BigDecimal("5.00"),
                new BigDecimal("1.0"),
                LocalDate.EPOCH,
                Instant.EPOCH,
                null,
                "é".repeat(5000),
                2f,
                Double.POSITIVE_INFINITY,
                null,
                null,
                null,
                false));
    Dataset<?> oneFile = ((Dataset<?>) engine.evaluate(rows)).coalesce(1);

    assertThat(
            table
                .stage(new Plan.Held(oneFile, rows.schema()), true)
                .files()
                .get(0)
                .stats()
                .replace('"', '\''))
        .isEqualTo(
            "{'numRecords':2,"
                + "'minValues':{'n':-1,'price':-0.10,'wide':-1234567890123456789012345.6,'day':'1500-02-28','at':'1969-12-31T23:59:59.999Z',"
                + "'wall':'2024-01-01T00:00:00.000','text':'"
                + "a".repeat(32)
                + "','ratio':0.5,'odd':1.0,'place':{'zip':7}},"
                + "'maxValues':{'n':2,'price':5.00,'wide':1.0,'day':'1970-01-01','at':'1970-01-01T00:00:00.000Z',"
                + "'wall':'2024-01-01T00:00:00.000','text':'"
                + "é".repeat(32)
                + Character.toString(Character.MAX_CODE_POINT)
                + "','ratio':2.0,'odd':'Infinity','place':{'zip':7}},"
                + "'nullCount':{'n':0,'price':0,'wide':0,'day':0,'at':0,'wall':1,'text':0,'ratio':0,'odd':0,'gap':2,'place':{'zip':1},'flag':0}}");
  }

  @Test
  void aFileWithAValueThatCannotBeBoundedHasNoBounds() {
    assertThat(
            List.of(
                plan("id: int, x: double", row(1, 1.0), row(2, Double.NaN)),
                plan(
                    "id: int, x: date",
                    row(1, LocalDate.EPOCH),
                    row(2, LocalDate.of(10000, 1, 1)))))
        .map(rows -> table.stage(rows, true).files().get(0).stats())
        .containsOnly("{\"numRecords\":2,\"nullCount\":{\"id\":0,\"x\":0}}");
  }

  @Test
  void failedStageLeavesNothing() {
    Dataset<Row> rows =
        spark.range(0, 4, 1, 1).select(col("id"), expr("if(id = 3, '', string(id))").as("code"));
    assertThatThrownBy(
            () ->
                table.stage(
                    new Plan.Held(rows, Schema.parse("id: long, code: string")), true, "code"))
        .isInstanceOf(MillraceException.class)
        .hasMessageStartingWith(
            "Cannot write the table "
                + table.folder
                + ": partition column 'code' holds an empty text");
    assertThat(table.folder).doesNotExist();

    table.stage(plan("id: int, code: string", row(1, "a")), true, "code").discard();
    assertThat(table.folder).doesNotExist();
  }

  @Test
  void whatCannotBeStoredIsRefusedByName() {
    assertThatThrownBy(() -> table.stage(plan("id: int, ID: int"), true))
        .hasMessageContaining("two columns are named 'ID'");
    assertThatThrownBy(() -> table.stage(plan("id: int"), true, "id"))
        .hasMessageContaining("not a partition column");
    assertThatThrownBy(() -> table.stage(plan("id: int, b: binary"), true, "b"))
        .hasMessageContaining("'b' is of type binary");
    Plan untyped =
        new Plan.Scan(
            MemorySource.ofRows(
                "rows", Schema.of(new Field("gap", Type.array(Type.NULL))), List.of()));
    assertThatThrownBy(() -> table.stage(untyped, true))
        .hasMessageContaining("'gap' holds a null that has no type");
    table.overwrite(plan("id: int"));
    assertThatThrownBy(() -> table.append(plan("id: long")))
        .hasMessageContaining("rows of (id: long) cannot be added to a table of (id: int)");
  }

  @Test
  void tableGainsColumnMappingWithItsFirstOddName() {
    table.overwrite(plan("id: int, city: string", row(1, "Oslo")), "city");
    Plan wider =
        plan("id: int, city: string, `unit price`: struct<`sum(x)`: int>", row(2, "Rome", row(5)));
    StagedWrite staged = table.stage(wider, false, "city");
    assertThat(engine.rows(staged.rows()).toRows()).containsExactly(row(2, "Rome", row(5)));
    table.commit(Operation.APPEND, staged, List.of());
    assertThat(table.rows())
        .containsExactlyInAnyOrder(row(1, "Oslo", null), row(2, "Rome", row(5)));

    TestTable other = new TestTable(engine, table.folder.resolveSibling("other"));
    other.overwrite(plan("id: int, city: string", row(1, "Oslo")), "city");
    other.overwrite(plan("id: string, `a b`: int", row("x", 1)), "a b");
    other.overwrite(plan("`a b`: int, id: date, `c.d`: int", row(2, LocalDate.EPOCH, 3)), "id");
    other.append(plan("`a b`: int, id: date, `c.d`: int, e: int", row(3, null, 4, 5)), "id");
    assertThat(other.rows())
        .containsExactlyInAnyOrder(row(2, LocalDate.EPOCH, 3, null), row(3, null, 4, 5));
    assertThat(other.load().columns()).containsExactly("a b", "id", "c.d", "e");
  }

  @Test
  void commitsOnlyOnTheExpectedVersion() throws IOException {
    table.overwrite(plan("id: int", row(1)));
    StagedWrite late = table.stage(plan("id: int", row(2)), false);
    table.append(plan("id: int", row(3)));

    TableChange change = new TableChange(0, Operation.APPEND, late.files(), List.of(), null);
    assertThatThrownBy(() -> materializer.commit(table.uri(), change))
        .isInstanceOf(CommitConflictException.class)
        .hasMessageContainingAll("at version 0", "another writer");
    assertThat(table.logFile(2, "json")).doesNotExist();
    late.discard();
    assertThat(table.parquetFiles()).hasSize(2);
  }

  @Test
  void tablesAreWrittenSideBySide() {
    List<TestTable> tables =
        List.of(table, new TestTable(engine, table.folder.resolveSibling("other")));
    tables.stream()
        .map(
            each ->
                CompletableFuture.runAsync(
                    () -> each.overwrite(plan("id: int", row(1))),
                    work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(tables).allSatisfy(each -> assertThat(each.actions(0, "add")).hasSize(1));
  }

  @Test
  void aSmallTableGetsACheckpointAtEveryHundredthVersion() {
    table.overwrite(plan("id: int", row(1)));

    commitNothingUpTo(100);

    assertThat(table.logFile(10, "checkpoint.parquet")).doesNotExist();
    assertThat(table.logFile(100, "checkpoint.parquet")).exists();
    assertThat(table.rows()).containsExactly(List.of(1));
  }

  @Test
  void aTableWhoseFilesOnlyTheLogListsGetsACheckpointAtEveryTenthVersion() {
    table.overwrite(
        plan("id: int, part: int", IntStream.range(0, 60).mapToObj(id -> row(id, id)).toList()),
        "part");

    commitNothingUpTo(10);

    assertThat(table.logFile(10, "checkpoint.parquet")).exists();
  }

  @Test
  void aTablesOwnCheckpointIntervalStays() {
    table.overwrite(plan("id: int", row(1)));

    table.sql("ALTER TABLE %s SET TBLPROPERTIES (delta.checkpointInterval = 3)");
    commitNothingUpTo(3);

    assertThat(table.logFile(3, "checkpoint.parquet")).exists();
  }

  private void commitNothingUpTo(long last) {
    while (table.version < last) {
      table.commit(new TableChange(table.version, Operation.APPEND, List.of(), List.of(), null));
    }
  }
}
