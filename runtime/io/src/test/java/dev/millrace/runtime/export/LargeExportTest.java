package dev.millrace.runtime.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.TestFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Exports that are encoded in many pieces. */
class LargeExportTest {
  private static final Schema NUMBERS = Schema.parse("n: long, twice: long");

  @TempDir Path path;

  private Source roundTrip(Format format, Schema schema, List<Batch> batches) {
    TestFolder folder = new TestFolder(path);
    String file = "out." + format.extension();
    new Export(folder.sources(), Map.of())
        .write(path.resolve(file), format, schema, BatchReader.of(batches));
    return folder.read(file, "schema", schema.toString());
  }

  private static Batch numbers(int from, int to) {
    long[] values = LongStream.range(from, to).toArray();
    long[] doubled = LongStream.of(values).map(value -> 2 * value).toArray();
    return new Batch(
        to - from,
        List.of(
            new LongVector(Type.LONG, to - from, values, null),
            new LongVector(Type.LONG, to - from, doubled, null)));
  }

  private static long[] column(Source source, int column) {
    return source.read().toList().stream()
        .flatMapToLong(
            batch ->
                LongStream.of(((LongVector) batch.column(column)).values()).limit(batch.rows()))
        .toArray();
  }

  private static int rowGroups(Source source) {
    return source.splits(ScanRequest.all(source.schema())).size();
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "JSONL", "CSV"})
  void rowsKeepTheirOrderWhateverTheSizeOfTheBatches(Format format) {
    List<Batch> batches =
        List.of(numbers(0, 1), numbers(1, 1), numbers(1, 550_000), numbers(550_000, 550_003));
    Source source = roundTrip(format, NUMBERS, batches);
    assertThat(column(source, 0)).isEqualTo(LongStream.range(0, 550_003).toArray());
    assertThat(column(source, 1)).isEqualTo(LongStream.range(0, 550_003).map(n -> 2 * n).toArray());
  }

  @Test
  void textThatStartsWithAByteOrderMarkIsNoJoinedFile() {
    Schema schema = Schema.parse("text: string, n: long");
    List<List<Object>> rows = List.of(List.of("a", 1L), List.of("\ufeffb", 2L));
    assertThat(roundTrip(Format.CSV, schema, List.of(Batch.of(schema, rows))).read().toRows())
        .isEqualTo(rows);
  }

  @Test
  void aRowGroupEndsAtItsRowsOrItsBytes() {
    assertThat(rowGroups(roundTrip(Format.PARQUET, NUMBERS, List.of()))).isZero();
    assertThat(rowGroups(roundTrip(Format.PARQUET, NUMBERS, List.of(numbers(0, 1 << 19))))).isOne();
    assertThat(rowGroups(roundTrip(Format.PARQUET, NUMBERS, List.of(numbers(-1, 1 << 19)))))
        .isEqualTo(2);
    Vector repeated = Vector.repeat(Type.STRING, "x".repeat(100_000), 700);
    Source source =
        roundTrip(
            Format.PARQUET,
            Schema.parse("text: string"),
            List.of(new Batch(700, List.of(repeated))));
    assertThat(rowGroups(source)).isEqualTo(2);
    assertThat(source.estimatedRows()).hasValue(700);
  }

  @Test
  void everyTypeSurvivesManyPagesOfParquet() {
    int[] positions = IntStream.range(0, 45_000).map(row -> row % EveryType.ROWS.size()).toArray();
    Batch many = Batch.of(EveryType.SCHEMA, EveryType.ROWS).take(positions, positions.length);
    List<List<Object>> rows =
        roundTrip(Format.PARQUET, EveryType.SCHEMA, List.of(many)).read().toRows();
    assertThat(rows).hasSize(positions.length);
    for (int row = 0; row < rows.size(); row += 999 * EveryType.ROWS.size()) {
      EveryType.assertSame(rows.subList(row, row + EveryType.ROWS.size()));
    }
  }

  @Test
  void aWrittenRowGroupKeepsNoTextInMemory() {
    int rows = 1 << 19;
    List<WeakReference<byte[]>> texts = new ArrayList<>();
    BatchReader batches =
        () -> {
          if (texts.size() == 2 * Runtime.getRuntime().availableProcessors() + 5) {
            System.gc();
            assertThat(texts.get(0).get()).isNull();
            return null;
          }
          DictionaryVector text = (DictionaryVector) Vector.repeat(Type.STRING, "x", rows);
          texts.add(new WeakReference<>(text.dictionary().data()));
          return new Batch(rows, List.of(text));
        };
    Format.PARQUET.write(Schema.parse("text: string"), batches, OutputStream.nullOutputStream());
  }

  @Test
  void aFailureWhileEncodingReachesTheCallerAndLeavesNoFile() {
    Schema schema = Schema.parse("list: array<date>");
    Batch bad = new Batch(1, List.of(Vector.of(schema.type(0), List.of(List.of("no date")))));
    assertThatThrownBy(() -> roundTrip(Format.PARQUET, schema, Collections.nCopies(10, bad)))
        .isInstanceOf(ClassCastException.class);
    assertThat(path).isEmptyDirectory();
  }

  @Test
  void writingStopsWhenTheStreamIsClosed() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    Batch batch = numbers(0, 1000);
    assertThatThrownBy(() -> Format.JSONL.write(NUMBERS, () -> batch, closed))
        .isInstanceOf(UncheckedIOException.class);
  }
}
