package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Split;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BadRowsTest extends FolderFixture {
  private static final Map<String, Object> ANY_SHARE = Map.of("quarantine", "bad", "maxShare", 1);

  private OpenSource.Reading read(String path, Object... options) {
    OpenSource.FileSet files = (OpenSource.FileSet) folder.open(path, options);
    return files.read(files.files(), null);
  }

  private static List<List<Object>> places(OpenSource.Reading reading) {
    return reading.badRows().read().toRows().stream().map(row -> row.subList(0, 3)).toList();
  }

  @Test
  void eachCsvRowIsGoodOrBadWhicheverColumnsAreUsed() {
    folder.write(
        "a.csv",
        "id,note,n\r\n1,a,1\r\nx,y\r\n2,\"two\r\nlines\",oops\r\n3,\"b\"c,3\r\n4,d,4\r\n5,\"open,5\r\n6,e,6\r\n");

    OpenSource.Reading reading = read("a.csv", "badRows", ANY_SHARE, "schema", "n: int");

    assertThat(Split.read(reading.source().splits(new ScanRequest(List.of(0), List.of()))).toRows())
        .containsExactly(row(1L), row(4L), row(6L));
    assertThat(places(reading))
        .containsExactly(
            row("a.csv", 3L, "x,y"),
            row("a.csv", 4L, "2,\"two\r\nlines\",oops"),
            row("a.csv", 6L, "3,\"b\"c,3"),
            row("a.csv", 8L, "5,\"open,5"));
    assertThat(reading.badRows().read().toRows().get(1).get(3))
        .asString()
        .startsWith("column 'n': 'oops' does not fit");
  }

  @Test
  void eachJsonLineIsGoodOrBad() {
    folder.write(
        "a.jsonl",
        "{\"n\":\"x\",\"v\":\n{\"n\":1,\"v\":[1]}\n\n7\n{\"n\":2,\"v\":[\"x\"]}\n{\"n\":3,\"v\":[3]}\n");

    OpenSource.Reading reading = read("a.jsonl", "badRows", ANY_SHARE, "schema", "v: array<long>");

    assertThat(reading.source().read().toRows())
        .containsExactly(row(1L, List.of(1L)), row(3L, List.of(3L)));
    assertThat(places(reading)).extracting(row -> row.get(1)).containsExactly(1L, 4L, 5L);
  }

  @Test
  void aLaterFileHasTheSameBadRowsInAnyBatches() {
    folder.write("in/1.csv", "n\n1\n");
    String earlier = read("in", "badRows", ANY_SHARE).decision();
    folder.write("in/2.csv", "n\nx\n2.5\n");
    OpenSource.FileSet files = (OpenSource.FileSet) folder.open("in", "badRows", ANY_SHARE);

    assertThat(places(files.read(files.files().subList(1, 2), earlier)))
        .containsExactly(row("2.csv", 2L, "x"))
        .isEqualTo(places(files.read(files.files(), null)));
    assertThat(files.all().read().toRows()).containsExactly(row(1.0), row(2.5));
  }

  @Test
  void tooManyBadRowsAreAnError() {
    folder
        .refusesCsv("a,b\nx,1\ny,2\nz\n", "badRows", Map.of("quarantine", "bad"))
        .hasMessageContainingAll("1 of 3 rows are bad", "0.25", "'maxShare'", "a.csv, line 4");
    assertThat(TestFolder.spec("a.csv", "badRows", "skip").problems())
        .singleElement()
        .asString()
        .contains("{quarantine: DATASET}");
  }
}
