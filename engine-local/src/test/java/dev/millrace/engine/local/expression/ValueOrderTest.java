package dev.millrace.engine.local.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Type;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueOrderTest {
  @Test
  void textSortsByCodePoint() {
    assertThat(List.<Object>of("", "Z", "a", "\uFF5E", "😀"))
        .isSortedAccordingTo(ValueOrder.of(Type.STRING));
  }

  @Test
  void notANumberIsGreatestAndTheZerosAreEqual() {
    assertThat(ValueOrder.compare(Double.NaN, Double.POSITIVE_INFINITY)).isPositive();
    assertThat(ValueOrder.compare(Double.NaN, Double.NaN)).isZero();
    assertThat(ValueOrder.compare(-0.0, 0.0)).isZero();
  }

  @Test
  void arraysSortByElementWithNullFirstAndThenByLength() {
    assertThat(List.<Object>of(List.of(), Arrays.asList(null, 9), List.of(1), List.of(1, 0)))
        .isSortedAccordingTo(ValueOrder.of(Type.array(Type.INT)));
  }

  @Test
  void keysOfEqualNestedValuesAreEqual() {
    Type type = Type.parse("struct<bytes:binary,numbers:array<double>>");
    Object key = ValueOrder.key(List.of(new byte[] {1}, List.of(0.0, Double.NaN)), type);
    Object same = ValueOrder.key(List.of(new byte[] {1}, List.of(-0.0, Double.NaN)), type);
    Object other = ValueOrder.key(List.of(new byte[] {2}, List.of(0.0, Double.NaN)), type);

    assertThat(key).isEqualTo(same).hasSameHashCodeAs(same).isNotEqualTo(other);
  }
}
