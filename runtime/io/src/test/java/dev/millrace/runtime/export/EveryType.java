package dev.millrace.runtime.export;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;

/** Rows with extreme values of every type. */
public final class EveryType {
  public static final Schema SCHEMA =
      Schema.parse(
          "b: boolean, i8: byte, i16: short, i32: int, `a long`: long, f: float, d: double, small: decimal(5,2), wide: decimal(38,10),"
              + " s: string, bin: binary, day: date, at: timestamp, local: timestamp_ntz, list: array<array<int>>, st: struct<x: int, y: string>, m: map<string,decimal(3,1)>");
  public static final List<List<Object>> ROWS =
      List.of(
          row(
              true,
              (byte) -128,
              (short) 300,
              Integer.MIN_VALUE,
              Long.MAX_VALUE,
              0.1f,
              1e21,
              new BigDecimal("1.50"),
              new BigDecimal("-1234567890123456789012345678.0000000001"),
              "é😀\"\n\u009b",
              new byte[] {0, -1},
              LocalDate.of(1500, 1, 31),
              Instant.parse("1969-12-31T23:59:59.999999Z"),
              LocalDateTime.of(2024, 3, 31, 2, 30),
              row(row(1, null), row(), null),
              row(1, null),
              Collections.singletonMap("k", new BigDecimal("0.5"))),
          row(
              false,
              (byte) 0,
              (short) 0,
              0,
              0L,
              Float.NaN,
              -12345678.5,
              new BigDecimal("0.00"),
              new BigDecimal("0.0000000000"),
              "",
              new byte[0],
              LocalDate.of(9999, 12, 31),
              Instant.parse("2024-01-31T10:00:00Z"),
              LocalDateTime.of(1, 1, 1, 0, 0),
              row(),
              row(null, null),
              Collections.singletonMap("k", null)),
          Collections.nCopies(SCHEMA.size(), null));

  private EveryType() {}

  public static void assertSame(List<List<Object>> rows) {
    assertThat(rows.stream().map(List::toArray).toArray())
        .isEqualTo(ROWS.stream().map(List::toArray).toArray());
  }

  public static BatchReader read() {
    return BatchReader.of(List.of(Batch.of(SCHEMA, ROWS)));
  }
}
