package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where two readings are sensible, the message names the place and the option. */
class UnclearFilesTest extends FolderFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ids\n\"101,102\"\n\"101,104,205\"\n",
        "ids,price\n\"101,102\",9.5\n",
        "ids,n\n\"1,2\",1\n\"1,20\",2\n",
        "n\tids\n1\t1001,1002\n"
      })
  void aListIsNeverTakenForANumber(String text) {
    folder
        .refusesCsv(text)
        .hasMessageContainingAll("line 2, column 'ids'", "'decimalMark'", "'schema'");
    assertThat(folder.csv(text, "schema", "ids: string").get(0))
        .anyMatch(cell -> cell.toString().contains(","));
  }

  @Test
  void aDashAmongNumbersMayBeNullOrZero() {
    folder
        .refusesCsv("k,n\na,1\nb,-\n")
        .hasMessageContainingAll("line 3, column 'n': '-'", "'nullValues'");
    assertThat(folder.csv("k,n\n-,1\nb,2\n")).containsExactly(row("-", 1L), row("b", 2L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,n\n1,a,2\n2,b,3\nSource: our books\n",
        "id,name,n\n1,a,2\n2,b,3\nEND,,\n",
        "name,city,n\na,x,2\nb,y,3\n,,\nAcme,,\n",
        "name,city,n\na,x,2\nb,y,3\nGenerated on 31 January,,\n",
        "name,city,n\na,x,2\nb,y,3\nRows:,2,\n"
      })
  void aFooterIsNeverReadAsRows(String text) {
    folder.refusesCsv(text).hasMessageContainingAll("line ", "'footerRows'");
    assertThat(folder.csv(text, "footerRows", 1)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "$6.40,$ -",
    "6.40 €,- €",
    "2024-01-31,0000-00-00",
    "2024-01-31 10:00,0000-00-00 00:00:00"
  })
  void aStandInForAValueDoesNotMakeTheColumnText(String value, String standIn) {
    String text = "k,v\na," + value + "\nb," + standIn + "\n";
    folder
        .refusesCsv(text)
        .hasMessageContainingAll("line 3, column 'v': '" + standIn, "'nullValues'");
    assertThat(folder.csv(text, "nullValues", List.of(standIn)))
        .extracting(row -> row.get(1))
        .satisfiesExactly(
            first -> assertThat(first).isNotNull().isNotInstanceOf(String.class),
            second -> assertThat(second).isNull());
  }

  @Test
  void aLastRowWithEmptyCellsIsData() {
    assertThat(folder.csv("name,n\nann,1\nbob,\n"))
        .containsExactly(row("ann", 1L), row("bob", null));
    assertThat(folder.csv("name,n\nann,1\nNotes,\n", "footerRows", 0)).hasSize(2);
  }

  @Test
  void shortRowsNameTheOptionThatPadsThem() {
    folder
        .refusesCsv("a,b,c\nx,y\nx,y,z\n")
        .hasMessageContainingAll("line 2", "'shortRows' to pad");
  }

  @Test
  void quotesThatMayBeTextNameTheOption() {
    folder.refusesCsv("id\tname\n1\t\\N\n2\t\"a\"\n").hasMessageContaining("'quote'");
    folder
        .refusesCsv("id\tname\n1\t\"a\"\n2\t\"Unfinished\n3\tb\n4\t12\"\n")
        .hasMessageContainingAll("line 3", "'quote'");
  }

  @Test
  void aFileThatIsStillBeingWrittenIsWaitedFor() throws Exception {
    Path file = Files.writeString(path.resolve("a.csv"), "id,n\n1,5\n2,12");
    CompletableFuture<List<List<Object>>> rows =
        CompletableFuture.supplyAsync(() -> folder.rows("a.csv", "settleSeconds", 2));
    Thread.sleep(200);
    Files.writeString(file, "345\n", StandardOpenOption.APPEND);

    assertThat(rows.get()).containsExactly(row(1L, 5L), row(2L, 12345L));
  }
}
