package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class ExcelTest extends FolderFixture {
  static byte[] workbook(Consumer<org.dhatim.fastexcel.Workbook> content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var book = new org.dhatim.fastexcel.Workbook(bytes, "test", "1.0")) {
      content.accept(book);
    }
    return bytes.toByteArray();
  }

  static void fill(Worksheet sheet, List<?>... rows) {
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < rows[row].size(); column++) {
        Object value = rows[row].get(column);
        if (value instanceof String text) {
          sheet.value(row, column, text);
        } else if (value instanceof Number number) {
          sheet.value(row, column, number);
        } else if (value instanceof Boolean flag) {
          sheet.value(row, column, flag);
        }
      }
    }
  }

  @Test
  void cellsKeepTheirStoredValues() throws IOException {
    List<String> formats =
        List.of(
            "0.00", "dd/mm/yyyy", "m/d/yy h:mm", "[h]:mm", "00000", "0 \"days\"", "0%", "General");
    folder.write(
        "a.xlsx",
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              fill(
                  sheet,
                  row("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"),
                  row(
                      0.1 + 0.2,
                      45322,
                      45322.5,
                      1.25,
                      701,
                      3,
                      0.125,
                      1e300,
                      true,
                      "12.10",
                      "a,\"b\"\n\\n"));
              IntStream.range(0, formats.size())
                  .forEach(column -> sheet.style(1, column).format(formats.get(column)).set());
            }));

    assertThat(folder.rows("a.xlsx"))
        .containsExactly(
            row(
                0.1 + 0.2,
                LocalDate.of(2024, 1, 31),
                LocalDateTime.of(2024, 1, 31, 12, 0),
                "30:00:00",
                "00701",
                3L,
                0.125,
                1e300,
                true,
                "12.10",
                "a,\"b\"\n\\n"));
  }

  @Test
  void titlesMarginsAndTotalsAreJudgedAsInCsv() throws IOException {
    folder.write(
        "a.xlsx",
        workbook(
            book ->
                fill(
                    book.newWorksheet("Data"),
                    row(null, "Sales"),
                    row(),
                    row(null, "name", "n"),
                    row(null, "two\nlines", 1.234),
                    row(null, "b", 2),
                    row(null, "Total", 3.234))));

    folder.refuses("a.xlsx").hasMessageContainingAll("line 6", "'totalRows'");
    assertThat(folder.rows("a.xlsx", "totalRows", "skip"))
        .containsExactly(row("two\nlines", 1.234), row("b", 2.0));
  }

  @Test
  void oneOfSeveralTablesMustBeNamed() throws IOException {
    folder.write(
        "a.xlsx",
        workbook(
            book -> {
              fill(book.newWorksheet("Jan"), row("n"), row(1));
              fill(book.newWorksheet("Feb"), row("n"), row(2));
            }));
    folder.write(
        "b.xlsx",
        workbook(
            book -> {
              book.newWorksheet("Empty");
              fill(book.newWorksheet("Data"), row("a", "n"), row("x", 1));
              fill(book.newWorksheet("Notes"), row("Prices are net"));
            }));

    folder.refuses("a.xlsx").hasMessageContainingAll("'sheet'", "[Jan, Feb]");
    folder.refuses("a.xlsx", "sheet", "Mar").hasMessageContaining("no sheet 'Mar'");
    assertThat(folder.rows("a.xlsx", "sheet", "feb")).containsExactly(row(2L));
    assertThat(folder.rows("b.xlsx")).containsExactly(row("x", 1L));
  }

  @Test
  void whatHasNoValuesIsAnError() throws IOException {
    folder.write(
        "a.xlsx",
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              fill(sheet, row("n"), row(1));
              sheet.formula(2, 0, "A2+1");
            }));

    folder.refuses("a.xlsx").hasMessageContaining("no result for the formula in A3");
    folder
        .refuses(folder.write("b.xlsx", "n\n1\n"))
        .hasMessageContaining("not an intact Excel workbook");
  }
}
