package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.millrace.runtime.source.file.ZipArchive;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small archives that unpack to twice the heap are streamed or refused. */
class LargeArchivesIT extends FolderFixture {
  private static final int MEBIBYTES = 512;

  private static void write(OutputStream out, String start, String piece, String end)
      throws IOException {
    byte[] block = piece.repeat((1 << 20) / piece.length()).getBytes(UTF_8);
    out.write(start.getBytes(UTF_8));
    for (int count = 0; count < MEBIBYTES; count++) {
      out.write(block);
    }
    out.write(end.getBytes(UTF_8));
  }

  static Stream<Arguments> texts() {
    String row = "1," + "x".repeat(1021) + "\n";
    return Stream.of(
        Arguments.of("csv", "n,note\n", row, 1024 * MEBIBYTES + " rows"),
        Arguments.of("csv", "", "x", "limit of 16000000"),
        Arguments.of("csv", "", "é€,;|\t\"", "limit"),
        Arguments.of("csv", "a,b\n1,\"", "x\n", "limit of 16000000"),
        Arguments.of("csv", "a,b\n", "x".repeat(1 << 19) + ",", "limit of 32000000"),
        Arguments.of("json", "{\"a\":[", "1000,", "elements"),
        Arguments.of("json", "{\"a\":\"", "x", "limits"),
        Arguments.of("text", "", "x", "limit of 16000000"));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("texts")
  void packedText(String format, String start, String piece, String outcome) throws Exception {
    Path file = path.resolve("a.zst");
    try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(file))) {
      write(out, start, piece, "");
    }

    assertThat(SmallHeap.read(file.toString(), "format", format)).contains(outcome);
  }

  @ParameterizedTest
  @ValueSource(strings = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"})
  void aWorkbook(String largePart) throws Exception {
    byte[] small =
        ExcelTest.workbook(book -> ExcelTest.fill(book.newWorksheet("a"), row("n"), row(7654321)));
    Path file = path.resolve("large.xlsx");
    try (ZipArchive in =
            new ZipArchive(Files.newByteChannel(path.resolve(folder.write("a.xlsx", small))));
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      out.setLevel(1);
      for (String name : in.names()) {
        String xml = new String(in.open(name).readAllBytes(), UTF_8);
        out.putNextEntry(new ZipEntry(name));
        if (name.equals(largePart)) {
          int value = Math.max(xml.indexOf("7654321"), xml.indexOf("n</t>"));
          write(out, xml.substring(0, value), "1", xml.substring(value));
        } else {
          out.write(xml.getBytes(UTF_8));
        }
      }
    }

    assertThat(SmallHeap.read(file.toString())).contains("Save it as CSV");
  }
}
