package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV files that were put one after another, as {@code cat} does. */
class JoinedFilesTest extends FolderFixture {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,price\ntea,1.5\nname,price\nmate,20\n",
        "\ufeffname,price\r\ntea,1.5\r\n\ufeffname,price\r\nmate,20\r\n",
        "\ufeff\"name\",\"price\"\n\"tea\",1.5\n\ufeff\"name\",\"price\"\n\"mate\",20\n",
        "name,price\nname,price\ntea,1.5\n\nmate,20\nname,price",
        "name,price\ntea,1.5\n\"Name\",PRICE \nmate,20\n",
        "name;price\ntea;1,5\nname;price\nmate;20\n",
        "name, price\ntea, 1.5\nname, price\nmate, 20\n",
        "name,price\ntea,1.5,\nname,price\nmate,20,\n",
        "name|price|\ntea|1.5|\nname|price|\nmate|20|\n",
        "name,price\ntea,1.5\n\ufeff\nmate,20\n"
      })
  void aRepeatedHeaderIsNoRow(String text) {
    assertThat(folder.csv(text)).containsExactly(row("tea", 1.5), row("mate", 20.0));
  }

  @Test
  void aHeaderIsKnownByValuesBelowItByThreeWordsOrByAByteOrderMark() {
    assertThat(folder.csv("id\n1\nid\n2\n")).containsExactly(row(1L), row(2L));
    assertThat(folder.csv(",n\n0,5\n,n\n0,6\n")).containsExactly(row(0L, 5L), row(0L, 6L));
    assertThat(folder.csv("name,city,job\nann,Rome,cook\nname,city,job\n")).hasSize(1);
    assertThat(folder.csv("word\nto\n\ufeffword\nbe\n")).containsExactly(row("to"), row("be"));
  }

  @Test
  void aRowThatOnlyStartsLikeTheHeaderKeepsEveryCell() {
    assertThat(folder.csv("name,city,job\nname,city,cook\nname,,\ncity,city,\"\"\n"))
        .containsExactly(
            row("name", "city", "cook"), row("name", null, null), row("city", "city", ""));
    assertThat(folder.csv("Word\nword\n")).containsExactly(row("word"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "word\nto\nword\nbe\n",
        "first,second\nto,be\nfirst,second\nor,not\n",
        "0,1,2\n5,6,7\n0,1,2\n7,8,9\n"
      })
  void aRowThatMayAsWellBeDataNamesTheOption(String text) {
    folder.refusesCsv(text, "header", true).hasMessageContainingAll("line 3", "'repeatedHeaders'");
    assertThat(folder.csv(text, "header", true, "repeatedHeaders", "skip")).hasSize(2);
    assertThat(folder.csv(text, "header", true, "repeatedHeaders", "keep")).hasSize(3);
  }

  @Test
  void repeatedTitlesAreNeverCountedUnasked() {
    folder
        .refusesCsv("Prices,\nname,price\ntea,1\nPrices,\nname,price\nmate,2\n")
        .hasMessageContainingAll("line 5", "repeats the header", "folder");
  }

  @Test
  void anotherHeaderIsAnError() {
    folder
        .refusesCsv("low,high\n1,2\nhigh,low\n4,3\n", "repeatedHeaders", "skip")
        .hasMessageContainingAll("line 3", "another header", "folder");
    folder
        .refusesCsv("name,price\ntea,1\n\ufeffname,cost\nmate,2\n")
        .hasMessageContainingAll("line 3", "another header", "folder");
  }

  @Test
  void filesWithoutHeadersLoseTheirByteOrderMarks() {
    assertThat(folder.csv("\ufeff1,a\n\ufeff2,b\n\ufeff\"3\",c\n", "header", false))
        .containsExactly(row(1L, "a"), row(2L, "b"), row(3L, "c"));
  }
}
