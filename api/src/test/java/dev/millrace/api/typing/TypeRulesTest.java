package dev.millrace.api.typing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          byte           | short          | short
          int            | float          | double
          long           | decimal(5,2)   | decimal(22,2)
          decimal(38,0)  | decimal(10,5)  | decimal(38,0)
          decimal(5,2)   | float          | double
          string         | byte           | long
          string         | decimal(5,2)   | double
          string         | date           | date
          date           | timestamp_ntz  | timestamp_ntz
          timestamp_ntz  | timestamp      | timestamp
          null           | binary         | binary
          array<int>     | array<long>    | array<long>
          struct<a:int>  | struct<a:long> | struct<a:long>
          """)
  void twoTypesWidenToOneInEitherOrder(String left, String right, String common) {
    assertThat(Widening.common(List.of(column(left), column(right)))).hasToString(common);
    assertThat(Widening.common(List.of(column(right), column(left)))).hasToString(common);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | int
          array<int>    | string
          struct<a:int> | struct<b:int>
          """)
  void someTypesNeverMeet(String left, String right) {
    assertThatThrownBy(() -> Widening.common(List.of(column(left), column(right))))
        .hasMessageContaining("have no common type");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal(38,18) | ADD       | decimal(38,18) | decimal(38,17)
          decimal(38,18) | MULTIPLY  | decimal(38,18) | decimal(38,6)
          decimal(38,18) | DIVIDE    | decimal(38,18) | decimal(38,6)
          decimal(15,2)  | DIVIDE    | long           | decimal(36,23)
          decimal(15,2)  | REMAINDER | byte           | decimal(5,2)
          decimal(15,2)  | ADD       | null           | decimal(16,2)
          float          | DIVIDE    | float          | double
          null           | ADD       | null           | double
          """)
  void arithmeticHasSparksResultType(
      String left, ScalarFunction function, String right, String result) {
    assertThat(Calls.of(function, column(left), column(right)).type()).hasToString(result);
  }

  @Test
  void castsAreExplicitAndConstantsAreConvertedAtOnce() {
    Term widened = Calls.of(ScalarFunction.ADD, column("int"), column("long"));
    Term compared =
        Calls.of(ScalarFunction.LT, column("decimal(5,2)"), new Term.Literal(24, Type.INT));

    assertThat(widened).hasToString("(CAST(c AS BIGINT) + c)");
    assertThat(compared).hasToString("(c < 24.00)");
  }

  private static Term column(String type) {
    return new Term.Column(0, "c", Type.parse(type));
  }
}
