package dev.millrace.examples.tpch.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final Digest RESULT = Digest.of(List.of(List.of("tea", 1.5), List.of("cup", 2.0)));

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Report report = new Report(new PrintStream(printed, true, UTF_8));

  @Test
  void aMissedTargetIsShownAndIsNoFailure() {
    report.compare(
        "sort", new Measurement(1, RESULT), "pandas", new Measurement(3, RESULT), Goal.faster(2));
    report.compare(
        "join", new Measurement(5, RESULT), "DuckDB", new Measurement(2, RESULT), Goal.within(2));

    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "| sort | 1 s | pandas | 3 s | 3.00x faster | 2x faster | yes |",
            "| join | 5 s | DuckDB | 2 s | 2.50x slower | at most 2x the time | **no** |");
    assertThat(report.isSound()).isTrue();
  }

  @Test
  void aQuickWrongResultIsAFailure() {
    Digest wrong = Digest.of(List.of(List.of("tea", 1.5), List.of("pot", 2.0)));

    report.compare(
        "sort", new Measurement(1, wrong), "pandas", new Measurement(3, RESULT), Goal.faster(2));

    assertThat(printed.toString(UTF_8)).contains("**results differ**");
    assertThat(report.isSound()).isFalse();
  }

  @Test
  void resultsAgreeInAnyOrderAndAsAnyTypeOfNumber() {
    Digest other = Digest.of(List.of(List.of(2L, "cup"), List.of(new BigDecimal("1.50"), "tea")));
    String line = Measurements.line("sort", new Measurement(1, other));

    assertThat(
            Measurements.parse(List.of("a log line", line)).get("sort").digest().agreesWith(RESULT))
        .isTrue();
  }

  @Test
  void theMedianOfAnEvenNumberOfRunsIsBetweenTheMiddleTwo() {
    List<Measurement> runs =
        Stream.of(9, 1, 2, 4).map(seconds -> new Measurement(seconds, RESULT)).toList();

    assertThat(Measurement.median(runs).seconds()).isEqualTo(3);
  }
}
