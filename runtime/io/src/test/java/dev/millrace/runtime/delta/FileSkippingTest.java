package dev.millrace.runtime.delta;

import static dev.millrace.api.plan.ScalarFunction.EQ;
import static dev.millrace.api.plan.ScalarFunction.GT;
import static dev.millrace.api.plan.ScalarFunction.IS_NULL;
import static dev.millrace.runtime.parquet.TestFile.scanned;
import static dev.millrace.runtime.parquet.TestFile.test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.parquet.TestFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSkippingTest {
  @TempDir Path folder;

  @Test
  void filesThatTheLogRulesOutAreNeverOpened() throws IOException {
    TestLog log = new TestLog(folder, List.of("city"), "id", "long", "city", "string");
    log.commit(
        log.add(
            1,
            Map.of(
                "partitionValues",
                Map.of("city", "a%2Fb"),
                "stats",
                "{\"numRecords\":1,\"maxValues\":{\"id\":1}}")),
        log.add(2, Map.of("partitionValues", Map.of("city", ""), "stats", "{\"numRecords\":1}")));
    Source source = log.open().read("t");
    assertThat(log.open().read("t").read().toRows())
        .containsExactly(List.of(1L, "a%2Fb"), Arrays.asList(2L, null));
    Files.delete(folder.resolve("1.parquet"));

    assertThat(source.estimatedRows()).hasValue(2);
    assertThat(scanned(source, test(source, "city", IS_NULL))).containsExactly(2L);
    assertThat(scanned(source, test(source, "id", GT, 1L))).containsExactly(2L);
    assertThatThrownBy(() -> scanned(source, test(source, "city", EQ, "a%2Fb")))
        .hasMessageContaining("1.parquet: it no longer exists");
  }

  @Test
  void boundsThatWritersRoundOrCutLoseNoRow() throws IOException {
    TestLog log =
        new TestLog(
            folder,
            List.of(),
            "id",
            "long",
            "at",
            "timestamp",
            "text",
            "string",
            "real",
            "double",
            "exact",
            "decimal(18,0)");
    new TestFile(
            "required int64 id; required int64 at (TIMESTAMP(MICROS,true)); required binary text (STRING); required double real; required int64 exact (DECIMAL(18,0));")
        .row(1L, 1_999L, "abc😀", Double.NaN, 9_007_199_254_740_993L)
        .writeTo(folder.resolve("a.parquet"));
    String bounds =
        "{\"at\":\"1970-01-01T01:00:00.001+01:00\",\"text\":\"abc\uFFFD\",\"real\":1.0,\"exact\":9007199254740992.0}";
    log.commit(
        TestLog.add(
            "a.parquet", Map.of("stats", "{\"numRecords\":1,\"maxValues\":" + bounds + "}")));
    Source source = log.open().read("t");

    assertThat(scanned(source, test(source, "at", EQ, Instant.EPOCH.plusNanos(1_999_000))))
        .containsExactly(1L);
    assertThat(scanned(source, test(source, "text", EQ, "abc😀"))).containsExactly(1L);
    assertThat(scanned(source, test(source, "real", GT, 5.0))).containsExactly(1L);
    assertThat(scanned(source, test(source, "exact", EQ, new BigDecimal("9007199254740993"))))
        .containsExactly(1L);
  }
}
