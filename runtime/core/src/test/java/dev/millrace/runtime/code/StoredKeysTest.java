package dev.millrace.runtime.code;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/**
 * Build keys as version 0.1.0 stored them. If one changes, so do the keys of users' datasets.
 * Checks and captured expressions count by their fields, so see {@code Values.LATER_FIELDS}.
 */
class StoredKeysTest extends EditedSources {
  static final String ANNOTATED =
      """
      public class P {
        static final Expr BIG = col("amount").gt(100);
        @Transform Frame up(@Input("in") Frame in) { return in.filter(BIG); }
        @Transform(depends = "up") @Incremental(semanticVersion = 2)
        @Output(value = "out", mode = WriteMode.MERGE, keys = "id", orderBy = "at")
        Frame t(@Input("in") Frame in, @Input(transform = "up", snapshot = true) Frame up, @Param(value = "n", defaultValue = "3") int n) {
          UnaryOperator<Frame> step = rows -> rows.withColumn("n", lit(Helper.twice(n)));
          return step.apply(in);
        }
      }
      class Helper { static int twice(int n) { return 2 * n; } }
      """;

  static final String CHECKED =
      """
      public class P {
        @Transform @Output("out") Frame t(@Input("in") Frame in) { return in; }
        @Checks("t") List<Check> checks() {
          return List.of(
              Check.notNull("a", "b").orDrop(), Check.primaryKey("id"), Check.allowedValues("s", "x", "y").orWarn(),
              Check.range("n", 1, 2.5).orQuarantine("bad"), Check.pattern("s", "a+"), Check.references("id", "in", "id"),
              Check.rowCount(1, 10), Check.hasColumns(Schema.parse("id:long, price:decimal(8,2), tags:array<string>")),
              Check.aggregate("sum", sum("n").divide(countDistinct("id")).lt(new java.math.BigDecimal("1.5"))),
              Check.that("case", when(col("s").isNull(), 0).otherwise(length(trim(col("s")))).cast("long").as("x").ge(year(col("d")))),
              Check.that("fresh", col("d").le(currentDate()).and(col("d").gt(java.time.LocalDate.of(2020, 1, 1)))),
              Check.that("own", udf("f", Integer.class, Boolean.class, x -> x > 1).apply(col("n"))));
        }
      }
      """;

  static final String BUILT =
      """
      public class P {
        record Limit(int rows) {}
        @Pipeline static PipelineDefinition p() {
          Expr paid = col("status").eq("paid").or(col("n").between(1, 5));
          Limit limit = new Limit(5);
          return PipelineDefinition.builder("p")
              .add(TransformDefinition.builder("t").input("in").output("out").incremental(new IncrementalSpec(1, false, true))
                  .compute(a -> a.frame("in").filter(paid).withColumn("n", lit(limit.rows()))))
              .build();
        }
      }
      """;

  private String stored(String source) throws Exception {
    return step(Compiled.in(folder, source)).buildKey();
  }

  @Test
  void anAnnotatedTransformKeepsItsKey() throws Exception {
    assertThat(stored(ANNOTATED))
        .isEqualTo("3bcd3298e5f57c5cb5836c105f15d25be810c35474999b1923cdf4fdb299dceb");
  }

  @Test
  void checksKeepTheirKey() throws Exception {
    assertThat(stored(CHECKED))
        .isEqualTo("474cf059725c45f498d3bd00c1391d2f2191ff5aabbaca6b08cda3837e48cf85");
  }

  @Test
  void aBuiltTransformKeepsItsKey() throws Exception {
    assertThat(stored(BUILT))
        .isEqualTo("33b1da018f085c861d4ca9393e44c33b0f1e4f084ff1b13e39d29b4941f16339");
  }

  @Test
  void sayingPerBatchKeepsTheKey() throws Exception {
    assertThat(stored(ANNOTATED.replace("semanticVersion = 2", "perBatch = true")))
        .isEqualTo(stored(ANNOTATED));
  }
}
