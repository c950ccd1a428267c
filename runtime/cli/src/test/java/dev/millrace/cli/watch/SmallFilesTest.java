package dev.millrace.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.spi.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SmallFilesTest {
  private static List<DataFile> files(int count, long size, int partitions) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> new DataFile("f" + i, size, 0, Map.of("p", "v" + i % partitions), 1, null, null))
        .toList();
  }

  @Test
  void onlyFilesThatShareAPartitionCount() {
    assertThat(SmallFiles.areWorthMerging(files(32, 1000, 1))).isFalse();
    assertThat(SmallFiles.areWorthMerging(files(33, 1000, 1))).isTrue();
    assertThat(SmallFiles.areWorthMerging(files(500, 1000, 500))).isFalse();
  }

  @Test
  void aLargeTableWaitsForMoreFiles() {
    List<DataFile> table = new ArrayList<>(files(1, 900L << 20, 1));
    table.addAll(files(100, 1000, 1));
    assertThat(SmallFiles.areWorthMerging(table)).isFalse();
    table.addAll(files(200, 1000, 1));
    assertThat(SmallFiles.areWorthMerging(table)).isTrue();
  }
}
