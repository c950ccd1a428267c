package dev.millrace.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that are decoded only for some rows are those that a whole read gives. */
class ChosenRowsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(doubles = {0.0005, 0.03, 0.6, 1})
  void anyChoiceOfRowsHasTheirValues(double share) throws IOException {
    Random random = new Random(7);
    TestFile file =
        new TestFile(
            "required int64 id; optional int32 few; optional double many; optional binary coded (STRING); optional binary plain (STRING); optional boolean flag;");
    for (long id = 0; id < 60_000; id++) {
      boolean inGap = id / 700 % 5 == 0;
      file.row(
          id,
          inGap ? null : (Object) (int) (id / 50 % 9),
          random.nextInt(4) == 0 ? null : (Object) random.nextDouble(),
          random.nextInt(3) == 0 ? null : "c" + random.nextInt(40),
          inGap ? null : Long.toHexString(random.nextLong()).repeat(3),
          random.nextInt(9) == 0 ? null : (Object) random.nextBoolean());
    }
    Source source = TestFile.source(file.writeTo(folder.resolve("a.parquet")));
    List<List<Object>> all = source.read().toRows();
    List<List<Object>> chosen = new ArrayList<>();

    for (Split split : source.splits(ScanRequest.all(source.schema()))) {
      chosen.addAll(
          split
              .open(
                  batch -> {
                    int[] first =
                        IntStream.range(0, batch.rows())
                            .filter(row -> random.nextDouble() < share)
                            .toArray();
                    batch.take(new int[] {1, 4}, first, first.length);
                    int[] second =
                        IntStream.of(first).filter(row -> random.nextInt(4) > 0).toArray();
                    return batch.take(new int[] {0, 1, 2, 3, 4, 5}, second, second.length);
                  })
              .toRows());
    }

    assertThat(chosen.size()).isGreaterThan((int) (share * 30_000));
    assertThat(chosen)
        .isEqualTo(chosen.stream().map(row -> all.get(((Long) row.get(0)).intValue())).toList());
  }
}
