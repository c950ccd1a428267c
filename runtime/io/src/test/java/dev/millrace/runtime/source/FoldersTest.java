package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.Corpus;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.parquet.TestFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FoldersTest extends FolderFixture {

  private OpenSource.Reading readLast(String earlier) {
    OpenSource.FileSet files = (OpenSource.FileSet) folder.open("in");
    return files.read(List.of(files.files().get(files.files().size() - 1)), earlier);
  }

  private void parquet(String file, String columns, Object... row) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Schema schema = Schema.parse(columns);
    Format.PARQUET.write(
        schema, BatchReader.of(List.of(Batch.of(schema, List.of(row(row))))), bytes);
    folder.write(file, bytes.toByteArray());
  }

  @Test
  void globsMatchFilesAndFolders() {
    List.of("in/a.csv", "in/b.txt", "in/x/c.csv", "in/x/y/d.csv", "in [old]/e.csv")
        .forEach(file -> folder.write(file, "n\n1\n"));
    Function<String, List<Object>> names =
        glob -> folder.rows(glob, "fileColumn", "file").stream().map(row -> row.get(1)).toList();
    assertThat(names.apply("in/*.csv")).containsExactly("a.csv");
    assertThat(names.apply("in/**/*.csv")).containsExactly("a.csv", "x/c.csv", "x/y/d.csv");
    assertThat(names.apply("in/[xz]")).containsExactly("x/c.csv", "x/y/d.csv");
    assertThat(names.apply("in/{a,b}.*")).containsExactly("a.csv", "b.txt");
    assertThat(names.apply("in [old]")).containsExactly("e.csv");
    assertThat(names.apply("in [old]/*.csv")).containsExactly("e.csv");
  }

  @Test
  void eachFileHasItsOwnDialectAndColumns() {
    folder.write("in/a.csv", "n,day\n1.5,1/31/2024\n");
    folder.write("in/b.csv", "Title\n\nday;n;note\n31/1/2024;2,5;x\n");
    folder.write("in/c.jsonl", "{\"n\":3}\n");
    LocalDate day = LocalDate.of(2024, 1, 31);
    assertThat(folder.rows("in"))
        .containsExactly(row(1.5, day, null), row(2.5, day, "x"), row(3.0, null, null));
  }

  @Test
  void onlyTheWantedColumnsAreConverted() {
    Source source =
        folder.read(folder.write("a.csv", "a,n,b\nx,oops,y\n"), "schema", Map.of("n", "long"));
    assertThat(source.splits(new ScanRequest(List.of(2, 0), List.of())).get(0).open().toRows())
        .containsExactly(row("y", "x"));
    assertThat(source.splits(new ScanRequest(List.of(), List.of())).get(0).open().toRows())
        .containsExactly(row());
  }

  @Test
  void aLaterFileKeepsEarlierTypesAndSpellings() {
    folder.write("in/1.csv", "zip,n,day\n007,0.5,31/01/2024\n");
    String earlier = readLast(null).decision();
    folder.write("in/2.csv", "n,zip,day,new\n2,123,01/02/2024,true\n");
    OpenSource.Reading later = readLast(earlier);
    assertThat(later.source().read().toRows())
        .containsExactly(row("123", 2.0, LocalDate.of(2024, 2, 1), true));
    Source none =
        ((OpenSource.FileSet) folder.open("in")).read(List.of(), later.decision()).source();
    assertThat(none.schema()).isEqualTo(later.source().schema());
    assertThat(none.read().toRows()).isEmpty();
  }

  @Test
  void aLaterFileCannotTurnNumbersIntoText() {
    folder.write("in/1.csv", "id\n1\n");
    String earlier = readLast(null).decision();
    for (String value : List.of("007", "x")) {
      folder.write("in/2.csv", "id\n2\n" + value + "\n");
      assertThatThrownBy(() -> readLast(earlier).source().read().toRows())
          .hasMessageContainingAll("2.csv, line 3, column 'id'", value, "long");
    }
  }

  @Test
  void emptyTextInALaterJsonFileIsNoSilentNull() {
    folder.write("in/1.jsonl", "{\"n\":1}\n");
    String earlier = readLast(null).decision();
    folder.write("in/2.jsonl", "{\"n\":\"\"}\n");
    assertThatThrownBy(() -> readLast(earlier).source().read().toRows())
        .hasMessageContainingAll("2.jsonl, line 1, column 'n'", "'nullValues'");
    assertThat(folder.rows("in", "nullValues", List.of("")))
        .containsExactly(row(1L), row((Object) null));
  }

  @Test
  void aPointIsNotTakenForTheMarkWhereOtherFilesHaveCommas() {
    folder.write("in/1.tsv", "k\tn\na\t1.234,5\n");
    String earlier = readLast(null).decision();
    folder.write("in/2.tsv", "k\tn\nb\t2.500\n");
    folder.refuses("in").hasMessageContainingAll("2.tsv", "'2.500'", "'decimalMark'");
    assertThatThrownBy(() -> readLast(earlier)).hasMessageContaining("'decimalMark'");
  }

  @Test
  void parquetFilesAreMatchedByNameAndWidened() {
    parquet(
        "in/day=2024-01-31/a.parquet", "n: int, price: decimal(4,2)", 1, new BigDecimal("1.50"));
    parquet("in/day=2024-02-01/a.parquet", "note: string, N: long", "x", 2L);
    assertThat(folder.rows("in", "fileColumn", "file"))
        .containsExactly(
            row(
                1L,
                new BigDecimal("1.50"),
                null,
                LocalDate.of(2024, 1, 31),
                "day=2024-01-31/a.parquet"),
            row(2L, null, "x", LocalDate.of(2024, 2, 1), "day=2024-02-01/a.parquet"));
    parquet("in/day=2024-02-02/a.parquet", "n: string", "x");
    folder
        .refuses("in")
        .hasMessageContainingAll("day=2024-02-02/a.parquet has the column 'n' as string", "long");
  }

  @Test
  void wholeNumbersInSomeParquetFilesJoinDoublesInOthers() {
    parquet("in/1.parquet", "n: long", 1L);
    parquet("in/2.parquet", "n: double", 2.5);
    assertThat(folder.rows("in")).containsExactly(row(1.0), row(2.5));
    parquet("in/3.parquet", "n: long", 9007199254740993L);
    assertThatThrownBy(() -> folder.rows("in"))
        .hasMessageContainingAll("3.parquet", "9007199254740993");
  }

  @Test
  void aPartitionThatOnlySomeParquetFilesStoreIsNoSilentNull() {
    parquet("in/shop=a/1.parquet", "n: long, shop: string", 1L, "a");
    parquet("in/shop=b/1.parquet", "n: long", 2L);
    folder
        .refuses("in")
        .hasMessageContaining("shop=b/1.parquet has the column 'shop' only in its folder's name");
  }

  @Test
  void aLaterParquetFileWidensAColumn() {
    parquet("in/1.parquet", "n: int, note: double, x: double", 1, Double.NaN, 0.5);
    String earlier = readLast(null).decision();
    parquet("in/2.parquet", "n: long, note: string, x: string", 2L, "a", "b");

    OpenSource.Reading later = readLast(earlier);

    assertThat(later.source().schema())
        .hasToString("n: long, note: string, x: double")
        .isEqualTo(folder.read("in").schema());
    assertThat(later.retyped()).isEmpty();
    assertThat(
            Split.read(folder.read("in").splits(new ScanRequest(List.of(0, 1), List.of())))
                .toRows())
        .containsExactly(row(1L, null), row(2L, "a"));
    assertThatThrownBy(() -> later.source().read().toRows())
        .hasMessageContainingAll("2.parquet", "'x' as string", "double");
  }

  @Test
  void aParquetTypeWithNoCounterpartFailsOnlyWhatUsesIt() throws IOException {
    new TestFile("required int64 id; optional fixed_len_byte_array(12) span (INTERVAL);")
        .row(7L, null)
        .writeTo(path.resolve("a.parquet"));

    assertThat(
            Split.read(folder.read("a.parquet").splits(new ScanRequest(List.of(0), List.of())))
                .toRows())
        .containsExactly(row(7L));
    folder
        .refuses("a.parquet")
        .hasMessageContainingAll("a.parquet", "column 'span' has the Parquet type INTERVAL");
  }

  @Test
  void whatCannotBeReadIsNeverPassedOver() throws IOException {
    folder.write("in/a.csv", "n\n1\n");
    folder.refuses("in/b.csv").hasMessageContaining("b.csv does not exist (closest: 'a.csv')");
    folder.refuses("in/*.json").hasMessageContaining("has no data files");
    folder
        .refuses("in", "schema", Map.of("m", "long"))
        .hasMessageContaining("'m' that it does not have (closest: 'n')");
    folder.refuses("in", "fileColumn", "N").hasMessageContaining("already has a column");
    folder.refuses("in", "skipRows", "${env:PASSWORD}").hasMessageContaining("'skipRows' is '***'");
    folder.refuses("in", "version", 1).hasMessageContaining("not a Delta table");
    folder.write("in/b.ods", "PK");
    folder.refuses("in").hasMessageContainingAll("b.ods does not tell its format", "'format'");
    folder.write("in/c.csv", "other\nx\n");
    folder.refuses("in/*.csv").hasMessageContaining("c.csv has none of the other files' columns");
    Files.createDirectories(path.resolve("lake/t/_delta_log"));
    folder.write("lake/t/a.parquet", "PAR1");
    folder.refuses("lake").hasMessageContaining("is a Delta table");
    folder.refuses("lake/t/*.parquet").hasMessageContaining("is a Delta table");
  }

  @Test
  void aFileThatChangesAfterListingIsAnError() {
    Source source = folder.read(folder.write("a.csv", "n\n1\n"));
    folder.write("a.csv", "n\n1\n2\n");
    assertThatThrownBy(() -> source.read().toRows())
        .hasMessageContaining("changed while it was being read");
  }

  @Test
  void aDeltaTableIsReadAtAnyVersionThatItHas() {
    String table = Corpus.folder("delta").resolve("time-travel-schema-changes-b").toString();
    assertThat(((OpenSource.Table) folder.open(table, "version", 0)).version().version()).isZero();
    assertThat(folder.rows(table, "version", 0)).hasSize(10);
    assertThat(folder.rows(table)).hasSize(20);
    folder.refuses(table, "version", 99).hasMessageContaining("no version 99");
  }

  @Test
  void optionsAreCheckedWithoutReading() {
    assertThat(
            TestFolder.spec(
                    "a.csv",
                    "seperator",
                    ";",
                    "header",
                    "yes",
                    "encoding",
                    "latin 1",
                    "dateFormat",
                    "dd/mm/yyyy",
                    "schema",
                    Map.of("n", "lnog"),
                    "table",
                    "t")
                .problems())
        .satisfiesExactly(
            problem -> assertThat(problem).contains("'dateFormat' is 'dd/mm/yyyy'"),
            problem -> assertThat(problem).contains("'encoding' is 'latin 1'"),
            problem -> assertThat(problem).contains("'header' is 'yes', but takes true or false"),
            problem -> assertThat(problem).contains("'schema'", "lnog"),
            problem ->
                assertThat(problem).isEqualTo("unknown option 'seperator' (closest: 'separator')"),
            problem -> assertThat(problem).contains("'table' needs a 'url'"));
  }
}
