package dev.millrace.runtime.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadFilesTest {
  @TempDir Path folder;
  private Path file;
  private byte[] whole;

  @BeforeEach
  void writeAGoodFile() throws IOException {
    TestFile good = new TestFile("required int64 id;");
    LongStream.range(0, 1000).forEach(good::row);
    file = good.writeTo(folder.resolve("orders.parquet"));
    whole = Files.readAllBytes(file);
  }

  @Test
  void anEmptyFileIsNamed() throws IOException {
    assertRefused(new byte[0], "it is empty");
  }

  @Test
  void aCutOffFileIsNamed() throws IOException {
    assertRefused(Arrays.copyOf(whole, whole.length / 2), "it is cut off");
  }

  @Test
  void aForeignFileIsNamed() throws IOException {
    assertRefused("id,city\n1,Oslo\n".getBytes(UTF_8), "it is not a Parquet file");
  }

  @Test
  void aFlippedBitIsAnErrorAndNotAnotherValue() throws IOException {
    whole[whole.length / 2] ^= 1;

    assertRefused(whole, "it is damaged");
  }

  @Test
  void aFileThatGoesOrChangesBeforeItIsReadIsNamed() throws IOException {
    Source source = TestFile.source(file);
    Split split = source.splits(ScanRequest.all(source.schema())).get(0);

    Files.write(file, new byte[1], StandardOpenOption.APPEND);
    assertThatThrownBy(split::open)
        .hasMessageContaining(file + ": it changed while it was being read");
    Files.delete(file);
    assertThatThrownBy(split::open).hasMessageContaining(file + ": it no longer exists");
  }

  private void assertRefused(byte[] content, String reason) throws IOException {
    Files.write(file, content);

    assertThatThrownBy(() -> TestFile.source(file, Schema.parse("id: long")).read().toRows())
        .isInstanceOf(MillraceException.class)
        .hasMessageStartingWith("Cannot read Parquet file " + file + ": " + reason);
  }
}
