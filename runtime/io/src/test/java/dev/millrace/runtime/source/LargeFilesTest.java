package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Files that are too large to examine whole, and are read in several splits. */
class LargeFilesTest extends FolderFixture {
  private static final int ROWS = 34_000;
  private static final String FILLER = "x".repeat(1000);

  private Source read(String file, String head, IntFunction<String> line, String tail) {
    return folder.read(
        folder.write(
            file,
            IntStream.range(0, ROWS).mapToObj(line).collect(Collectors.joining("", head, tail))));
  }

  private static List<List<Object>> firstColumn(Source source) {
    List<Split> splits = source.splits(new ScanRequest(List.of(0), List.of()));
    assertThat(splits).hasSizeGreaterThan(2);
    return splits.stream().flatMap(split -> split.open().toRows().stream()).toList();
  }

  @Test
  void splitsNeverStartInsideQuotes() {
    Source source =
        read(
            "a.csv",
            "\ufeffA \"title\n\nid,size,note\n",
            i -> i + ",5\",\"" + FILLER + "\n-1,a,b\n\"\"\n\"\n",
            "");
    assertThat(firstColumn(source))
        .isEqualTo(LongStream.range(0, ROWS).mapToObj(TestFolder::row).toList());
  }

  @Test
  void aFileOfAFewMegabytesIsSplitToo() {
    String note = "x".repeat(200);
    Source source = read("a.jsonl", "", i -> "{\"id\":" + i + ",\"note\":\"" + note + "\"}\n", "");
    assertThat(firstColumn(source))
        .isEqualTo(LongStream.range(0, ROWS).mapToObj(TestFolder::row).toList());
  }

  @Test
  void repeatedHeadersAreNoRowsInAnySplit() {
    Source source =
        read(
            "a.csv",
            "",
            i -> (i % 2 == 0 ? "\ufeff" : "") + "id,note\n" + i + "," + FILLER + "\n",
            "");
    assertThat(firstColumn(source))
        .isEqualTo(LongStream.range(0, ROWS).mapToObj(TestFolder::row).toList());
  }

  @Test
  void aLateMisfitIsAnErrorWithFileLineAndColumn() {
    Source source = read("a.csv", "id,note\n", i -> i + "," + FILLER + "\n", "007,x\n");
    assertThat(source.schema().type(0)).isEqualTo(Type.LONG);
    assertThatThrownBy(() -> firstColumn(source))
        .hasMessageContainingAll("a.csv, line 34002, column 'id': '007'", "'schema'");
  }

  @Test
  void aLateRaggedRowIsAnErrorWhicheverColumnsAreUsed() {
    Source source = read("a.csv", "id,note\n", i -> i + "," + FILLER + "\n", "1,x,y\n");
    assertThatThrownBy(() -> firstColumn(source)).hasMessageContainingAll("line 34002", "3 cells");
  }

  @Test
  void aRowOfTotalsBeyondTheExaminedRowsIsNeverCounted() {
    Source source = read("a.csv", "name,n\n", i -> FILLER + ",1\n", "Total,34000\n\n");
    assertThatThrownBy(() -> firstColumn(source))
        .hasMessageContainingAll("line 34002", "'totalRows'");
  }

  @Test
  void aLateThousandBetweenSemicolonsIsNeverReadAsOne() {
    Source source = read("a.csv", "n;note\n", i -> "7;" + FILLER + "\n", "1.000;x\n");
    assertThatThrownBy(() -> firstColumn(source))
        .hasMessageContainingAll("line 34002, column 'n': '1.000'", "'decimalMark'");
  }

  @Test
  void aLateJsonKeyIsNeverDropped() {
    IntFunction<String> record = i -> "{\"id\":" + i + ",\"note\":\"" + FILLER + "\"}\n";
    assertThat(firstColumn(read("a.jsonl", "", record, "")))
        .hasSize(ROWS)
        .doesNotHaveDuplicates()
        .last()
        .isEqualTo(row(ROWS - 1L));
    assertThatThrownBy(() -> firstColumn(read("b.jsonl", "", record, "{\"late\":1}")))
        .hasMessageContainingAll("line 34001", "'late'", "'schema'");
  }
}
