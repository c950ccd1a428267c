package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.Corpus;
import dev.millrace.runtime.source.value.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDialectTest extends FolderFixture {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffname,price\r\n\"tea, green\",1.5\r\nmate,20\r\n",
        "name,price\r\"tea, green\",1.5\rmate,20",
        "name;price\ntea, green;1,5\nmate;20\n",
        "name\tprice\ntea, green\t1.5\nmate\t20\n",
        "name|price|\ntea, green|1.5|\nmate|20|\n",
        "name,price\n\"tea, green\",1.5,\nmate,20,\n",
        "name, price\n\"tea, green\", 1.5\nmate, 20\n",
        "\"name\" , \"price\"\n\"tea, green\" , \"1.5\"\n\"mate\" , \"20\"\n",
        "name ,price \n\"tea, green\",1.5\n   \nmate,20\n,\n,\n",
        "sep=;\nname;price\ntea, green;1.5\nmate;20\n",
        "Prices, January 2024\n\nname;price\ntea, green;1,5\nmate;20\n",
        "Prices,\n,\nname,price\n\"tea, green\",1.5\nmate,20\n",
        "Prices\nname,price\n\"tea, green\",1.5\nmate,20\n",
        "# Exported: 2024-01-31\n# Source: Rome, Italy, EU\nname,price\n\"tea, green\",1.5\nmate,20\n",
        "\n\nname,price\n\"tea, green\",1.5\nmate,20\n"
      })
  void aFileAsPeopleSaveItGivesTheCleanTable(String text) {
    Source source = folder.read(folder.write("a.csv", text));
    assertThat(source.schema()).isEqualTo(Schema.parse("name: string, price: double"));
    assertThat(source.read().toRows()).containsExactly(row("tea, green", 1.5), row("mate", 20.0));
  }

  @Test
  void aLastRowWhoseOtherCellsAreSpacesIsNoNote() {
    assertThat(folder.csv("id, name\n7, ann\nx, \n"))
        .containsExactly(row("7", "ann"), row("x", null));
  }

  @Test
  void unnamedAndRepeatedColumnsGetNames() {
    assertThat(folder.read(folder.write("a.csv", ",a,A,a_2\nr,x,y,z\n")).schema().names())
        .containsExactly("column1", "a", "A_2", "a_2_2");
  }

  @Test
  void yearsCanNameColumns() {
    assertThat(folder.csv("country,2023,2024\nIT,1,2\n")).containsExactly(row("IT", 1L, 2L));
    folder.refusesCsv("ann,1990\nbob,1985\n").hasMessageContaining("'header'");
    assertThat(folder.csv("country,2023\nIT,20.5\n")).containsExactly(row("IT", 20.5));
    folder.refusesCsv("ann,19.5\nbob,3.5\n").hasMessageContaining("'header'");
  }

  @Test
  void aSingleColumnKeepsValuesThatHoldOtherSeparators() {
    assertThat(folder.csv("tags\nx\n\na|b\n"))
        .containsExactly(row("x"), row((Object) null), row("a|b"));
  }

  @Test
  void aFirstRowOfValuesIsNeverTakenForTheHeaderUnasked() {
    String text = "1,ann\n2,bob\n";
    folder.refusesCsv(text).hasMessageContainingAll("line 1", "'1' looks like a value", "'header'");
    assertThat(folder.read("a.csv", "header", false).schema())
        .hasToString("column1: long, column2: string");
    assertThat(
            folder
                .read("a.csv", "header", false, "schema", "id: int, name: string")
                .read()
                .toRows())
        .containsExactly(row(1, "ann"), row(2, "bob"));
  }

  @Test
  void aSecondHeaderOrAnUnclearTitleNamesTheOption() {
    folder
        .refusesCsv("Item,,Values\nname,kind,price\ntea,leaf,1\n")
        .hasMessageContaining("'skipRows' to 1");
    folder
        .refusesCsv("name,price\n,EUR\ntea,1\nmate,2\n")
        .hasMessageContaining("both look like headers");
    folder.refusesCsv("Our \"staff\"\nname;city\nann;Rome\n").hasMessageContaining("'skipRows'");
    assertThat(folder.rows("a.csv", "skipRows", 1)).containsExactly(row("ann", "Rome"));
  }

  @Test
  void aRowOfTotalsIsNeverCountedUnasked() {
    String text = "id,name,n\n1,a,2\n2,b,3\nTotal,,5\n";
    folder.refusesCsv(text).hasMessageContainingAll("line 4", "'totalRows'");
    assertThat(folder.csv(text, "totalRows", "skip"))
        .containsExactly(row(1L, "a", 2L), row(2L, "b", 3L));
    assertThat(folder.csv(text, "totalRows", "keep")).hasSize(3);
    folder.refusesCsv("name,n\na,2\nb,3.5\nTotal,5.5\n").hasMessageContaining("'totalRows'");
    assertThat(folder.csv("name,n\nShell,2\nBP,3\nTotal,4\n")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,n\n1,a,2\n2,b,3\n,Total,5\n",
        "name,n\na,2\nb,3\nTotal,5\nSource: our books,\n",
        "name,n\na,2\nSubtotal,2\nb,3\nSubtotal,3\nTotal,5\n",
        "name,n\na,33.33\nb,33.33\nc,33.33\nTotal,100.00\n",
        "name,n\na,\"1,200\"\nb,900.5\nTotal,\"2,100.5\"\n",
        "name;n\na;1.200\nb;900,5\nTotal;2.100,5\n"
      })
  void totalsAreFoundAsSpreadsheetsWriteThem(String text) {
    folder.refusesCsv(text).hasMessageContaining("'totalRows'");
    assertThat(folder.csv(text, "totalRows", "skip", "footerRows", text.contains("Source") ? 1 : 0))
        .anyMatch(row -> row.contains("a"))
        .anyMatch(row -> row.contains("b"))
        .noneMatch(row -> row.contains("Total"));
  }

  @Test
  void aRaggedRowIsAnErrorWithItsLine() {
    folder
        .refusesCsv("a,b\n\"x\ny\",1\nz,2,3\n")
        .hasMessageContainingAll("a.csv, line 4", "3 cells", "2 columns");
    folder.refusesCsv("a,b,c\nx,y,z\nSmith, John,y,\n").hasMessageContaining("line 3");
    folder.refusesCsv("a,b\nx,1\ny").hasMessageContainingAll("line 3", "cut off");
  }

  @Test
  void brokenQuotesAreAnError() {
    folder.refusesCsv("a,b\nx,y\nz,\"cut\noff").hasMessageContainingAll("line 3", "never closed");
    folder.refusesCsv("a,b\nx,y\nz,\"cut\"\"").hasMessageContaining("never closed");
    folder.refusesCsv("a,b\n\"x\"y,1\n").hasMessageContainingAll("line 2", "doubled");
    assertThat(folder.csv("a,b\n5\" nail,1\n")).containsExactly(row("5\" nail", 1L));
  }

  @Test
  void aCarriageReturnInQuotesSwallowsNoLineEnd() {
    assertThat(folder.csv("note\n\"a\rb\"\nc\n")).containsExactly(row("a\rb"), row("c"));
  }

  @Test
  void textIsUtf8UnlessTheOptionSaysOtherwise() {
    for (String encoding : List.of("windows-1252", "UTF-16LE")) {
      folder.write("a.csv", "city,n\nKöln,1\n".getBytes(Charset.forName(encoding)));
      folder
          .refuses("a.csv")
          .hasMessageContainingAll("a.csv, line 2: this is not UTF-8 text", "'encoding'");
      assertThat(folder.rows("a.csv", "encoding", encoding)).containsExactly(row("Köln", 1L));
    }
  }

  @Test
  void gzipIsReadToItsLastMember() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String member : List.of("n\n1\n", "2\n")) {
      try (OutputStream gzip = new GZIPOutputStream(bytes)) {
        gzip.write(member.getBytes(UTF_8));
      }
    }
    assertThat(folder.rows(folder.write("a.csv.gz", bytes.toByteArray())))
        .containsExactly(row(1L), row(2L));
    folder
        .refuses(folder.write("b.csv.gz", Arrays.copyOf(bytes.toByteArray(), 15)))
        .hasMessageContaining("b.csv.gz is cut off");
    folder
        .refuses(folder.write("c.csv.gz", "n\n1\n"))
        .hasMessageContaining("not an intact gzip file");
  }

  @Test
  void anEmptyFileOrAnotherFormatIsAnError() {
    folder.refusesCsv("").hasMessageContaining("a.csv is empty");
    folder.refusesCsv("\ufeff\n \n").hasMessageContaining("a.csv is empty");
    folder.refusesCsv("<!DOCTYPE html>\n<p>Sign in</p>\n").hasMessageContaining("looks like HTML");
    folder.refusesCsv("{\"a\":1,\"b\":2}\n").hasMessageContainingAll("looks like JSON", "'format'");
  }

  @Test
  void limitsAreNamed() {
    folder
        .refusesCsv("a,b\nx,\"" + "y".repeat(Limits.CELL_CHARACTERS + 1))
        .hasMessageContainingAll("line 2", "limit of 16000000 characters");
    folder.refusesCsv("a,".repeat(Limits.COLUMNS + 1)).hasMessageContaining("limit of 20000 cells");
  }

  @Test
  void aVeryWideFileIsRead() {
    String header =
        IntStream.range(0, 5000).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
    assertThat(folder.csv(header + "\n" + "1,".repeat(4999) + "x\n").get(0))
        .hasSize(5000)
        .endsWith(1L, "x");
  }

  @Test
  void readsThePublicFiles() throws IOException {
    List<Path> files;
    try (Stream<Path> listed = Files.list(Corpus.folder("csv"))) {
      files = listed.filter(file -> file.toString().endsWith(".csv")).toList();
    }
    assertThat(files).hasSize(11);
    for (Path file : files) {
      List<LinkedHashMap<String, String>> expected =
          new ObjectMapper()
              .readValue(
                  Path.of(file.toString().replace(".csv", ".json")).toFile(),
                  new TypeReference<>() {});
      Source source = folder.read(file.toString());
      assertThat(source.schema().names())
          .as("%s", file)
          .containsExactlyElementsOf(expected.get(0).keySet());
      Map<String, String> asText =
          expected.get(0).keySet().stream()
              .collect(Collectors.toMap(name -> name, name -> "string"));
      assertThat(folder.rows(file.toString(), "schema", asText))
          .as("%s", file)
          .isEqualTo(expected.stream().map(row -> List.copyOf(row.values())).toList());
    }
  }
}
