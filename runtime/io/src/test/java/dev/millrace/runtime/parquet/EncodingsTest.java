package dev.millrace.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncodingsTest {
  private static final String COLUMNS =
      """
      required int64 id; optional boolean flag; optional int32 small; optional int64 large; optional float near;
      optional double real; optional binary text (STRING); optional binary amount (DECIMAL(38,2));
      optional int32 day (DATE);
      """;
  private static final List<CompressionCodecName> CODECS =
      List.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.ZSTD,
          CompressionCodecName.GZIP,
          CompressionCodecName.LZ4_RAW,
          CompressionCodecName.LZ4);

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsBackRandomRowsHoweverTheyWereWritten(int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    TestFile file =
        new TestFile(COLUMNS)
            .with(
                writer ->
                    writer
                        .withCompressionCodec(CODECS.get(seed % CODECS.size()))
                        .withWriterVersion(
                            seed / 6 % 2 == 0
                                ? WriterVersion.PARQUET_1_0
                                : WriterVersion.PARQUET_2_0)
                        .withDictionaryEncoding(seed < 18)
                        .withByteStreamSplitEncoding(random.nextBoolean())
                        .withDictionaryPageSize(1 << random.nextInt(9, 18))
                        .withPageSize(1 << random.nextInt(9, 18))
                        .withRowGroupRowCountLimit(random.nextInt(1000, 9000)));
    long distinct = 1L << random.nextInt(1, 14);
    double nullShare = List.of(0.0, 0.01, 0.5, 0.999).get(random.nextInt(4));
    List<List<Object>> expected = new ArrayList<>();
    for (long id = 0; id < 6000; id++) {
      long n = random.nextLong(distinct) - distinct / 2;
      BigInteger unscaled = BigInteger.valueOf(n).shiftLeft((int) (n & 63));
      Object[] stored = {
        id,
        n > 0,
        (int) n,
        n * 0x9E3779B97F4A7C15L,
        n / 3f,
        n / 7d,
        "é".repeat((int) (n & 3)) + (n == 0 ? "" : n),
        unscaled.toByteArray(),
        (int) n
      };
      Object[] read = stored.clone();
      read[7] = new BigDecimal(unscaled, 2);
      read[8] = LocalDate.ofEpochDay(n);
      for (int column = 1; column < stored.length; column++) {
        if (random.nextDouble() < nullShare) {
          stored[column] = null;
          read[column] = null;
        }
      }
      file.row(stored);
      expected.add(Arrays.asList(read));
    }

    assertThat(TestFile.source(file.writeTo(folder.resolve("random.parquet"))).read().toRows())
        .isEqualTo(expected);
  }

  @Test
  void dictionaryTextStaysCodedAndBatchesShareTheDictionary() throws IOException {
    TestFile file = new TestFile("required binary city (STRING);");
    IntStream.range(0, 25_000).forEach(row -> file.row("city " + row % 3));

    List<Vector> columns =
        TestFile.source(file.writeTo(folder.resolve("a.parquet"))).read().toList().stream()
            .map(batch -> batch.column(0))
            .toList();

    assertThat(columns).hasSizeGreaterThan(1);
    assertThat(columns.stream().map(column -> ((DictionaryVector) column).dictionary()).distinct())
        .hasSize(1);
  }

  @Test
  void aSerializedSplitReadsTheRequestedColumns() throws Exception {
    Path file =
        new TestFile("required int32 a; required int32 b; required int32 c;")
            .row(1, 2, 3)
            .writeTo(folder.resolve("a.parquet"));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(
          TestFile.source(file).splits(new ScanRequest(List.of(2, 0, 2), List.of())).get(0));
    }

    Split sent =
        (Split) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(sent.open().toRows()).containsExactly(List.of(3, 1, 3));
  }

  @Test
  void countsRowsFromTheFooterAlone() throws IOException {
    Path file =
        new TestFile("required int32 a;").row(1).row(2).writeTo(folder.resolve("a.parquet"));
    Source source = TestFile.source(file);
    List<Split> splits = source.splits(new ScanRequest(List.of(), List.of()));
    Files.delete(file);

    assertThat(source.estimatedRows()).hasValue(2);
    assertThat(splits.get(0).open().toList()).containsExactly(new Batch(2, List.of()));
  }
}
