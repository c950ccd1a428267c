package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are read one batch after another. */
class BatchesTest extends FolderFixture {
  private OpenSource.Reading read(int file, String earlier) {
    OpenSource.FileSet files = (OpenSource.FileSet) folder.open("in");
    return files.read(List.of(files.files().get(file)), earlier);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|9|long|false",
        "NA|9|long|true",
        "5|3.7|double|false",
        "3.7|5|double|false",
        "5|NA|long|false",
        "5|$6.40|double|false",
        "2024-01-31|2024-01-31 10:00|timestamp_ntz|false",
        "9007199254740993|0.5|decimal(38,1)|false",
        "0.12345|712345000000001631.441|decimal(38,5)|true",
        "x|5|string|false"
      })
  void aColumnGetsTheTypeOfAFullRead(String first, String second, String type, boolean changes) {
    folder.write("in/1.csv", "k,v\na," + first + "\n");
    folder.write("in/2.csv", "k,v\nb," + second + "\n");

    OpenSource.Reading later = read(1, read(0, null).decision());

    assertThat(later.source().schema().type(1)).isEqualTo(Type.parse(type));
    assertThat(later.retyped()).isEqualTo(changes ? List.of("v") : List.of());
    assertThat(
            Stream.of(read(0, later.decision()), later)
                .flatMap(batch -> batch.source().read().toRows().stream()))
        .containsExactlyElementsOf(folder.rows("in"));
  }

  @Test
  void nestedValuesAndRenamedKeysCarryOver() {
    folder.write("in/1.jsonl", "{\"E\":1,\"tags\":[],\"at\":{\"x\":1}}\n");
    folder.write(
        "in/2.jsonl", "{\"e\":\"a\",\"E\":2,\"tags\":[1],\"at\":{\"x\":0.5,\"y\":true}}\n");
    folder.write("in/3.jsonl", "{\"e\":\"b\"}\n");

    Source last = read(2, read(1, read(0, null).decision()).decision()).source();

    assertThat(last.schema())
        .hasToString("E: long, tags: array<long>, at: struct<x:double,y:boolean>, e_2: string")
        .isEqualTo(folder.read("in").schema());
    assertThat(last.read().toRows()).containsExactly(row(null, null, null, "b"));
  }

  @Test
  void aDecisionWithoutEvidenceKeepsItsTypesOrWidensThem() {
    folder.write("in/1.csv", "a;b;c;d\n1;1.234;2,5;01/02/2024\n");

    Source source =
        read(
                0,
                """
        [["a","string","UNKNOWN","UNKNOWN"],["b","double","COMMA","UNKNOWN"],
         ["c","long","UNKNOWN","UNKNOWN"],["d","date","UNKNOWN","DAY_FIRST"],["e","int","UNKNOWN","UNKNOWN"]]""")
            .source();

    assertThat(source.schema()).hasToString("a: string, b: double, c: double, d: date, e: int");
    assertThat(source.read().toRows())
        .containsExactly(row("1", 1234.0, 2.5, LocalDate.of(2024, 2, 1), null));
  }

  @Test
  void anyFileCanBeReadAsBytes() throws IOException {
    folder.write("in/day=2024-01-31/a.pdf.gz", new byte[] {0, -1});
    folder.write("in/day=2024-02-01/README.md", "");
    Instant time = Instant.parse("2024-02-02T10:00:00Z");
    Files.setLastModifiedTime(path.resolve("in/day=2024-01-31/a.pdf.gz"), FileTime.from(time));

    Source source = folder.read("in", "format", "binary");

    assertThat(source.schema())
        .hasToString("path: string, size: long, modified: timestamp, content: binary, day: date");
    assertThat(source.read().toRows()).hasSize(2);
    assertThat(source.read().toRows().get(0))
        .containsExactly(
            "day=2024-01-31/a.pdf.gz", 2L, time, new byte[] {0, -1}, LocalDate.of(2024, 1, 31));
  }
}
