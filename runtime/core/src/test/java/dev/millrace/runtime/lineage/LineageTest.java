package dev.millrace.runtime.lineage;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.rank;
import static dev.millrace.api.frame.Functions.split;
import static dev.millrace.api.frame.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.KeySpec;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.plan.Binding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageTest {
  @TempDir Path folder;

  static final class Sales {
    @Transform
    Frame paid(@Input("orders") Frame orders, @Input("products") Frame products) {
      return orders
          .filter(col("status").eq("paid"))
          .join(products, "product")
          .withColumn("amount", col("price").multiply(col("quantity")));
    }

    @Transform
    @Output("sales/total")
    Frame total(@Input(transform = "paid") Frame paid) {
      return paid.groupBy("product").agg(sum("amount").as("revenue"), count().as("orders"));
    }

    @Transform
    @Output("sales/forecast")
    Dataset<Row> forecast(@Input("sales/total") Dataset<Row> total) {
      return total;
    }

    @Transform(depends = "forecast")
    void announce(@Param("channel") String channel) {}
  }

  private Lineage lineage(UnaryOperator<Millrace.Builder> declare) throws IOException {
    Files.writeString(folder.resolve("orders.csv"), "product,quantity,status\n1,2,paid\n");
    Files.writeString(folder.resolve("products.csv"), "product,price,tags\n1,2.5,a b\n");
    try (Millrace millrace =
        declare
            .apply(
                Millrace.builder()
                    .baseFolder(folder)
                    .source("orders", "orders.csv")
                    .source("products", "products.csv"))
            .build()) {
      return millrace.lineage(RunOptions.ALL);
    }
  }

  private Lineage sales() throws IOException {
    return lineage(project -> project.pipeline(Sales.class));
  }

  private Lineage of(String name, StoreSpec store, BinaryOperator<Frame> work) throws IOException {
    TransformBuilder transform =
        TransformDefinition.builder(name)
            .input("orders")
            .input("products")
            .output(store)
            .compute(
                arguments -> work.apply(arguments.frame("orders"), arguments.frame("products")));
    return lineage(
        project -> project.pipeline(PipelineDefinition.builder("p").add(transform).build()));
  }

  private List<String> influences(StoreSpec store, BinaryOperator<Frame> work) throws IOException {
    Lineage lineage = of("t", store, work);
    return lineage.influencesOn(lineage.of(new Binding.FromDataset(store.dataset()))).stream()
        .map(
            each ->
                "%s <- %s.%s %s"
                    .formatted(
                        each.column() == null ? "*" : each.column(),
                        each.from(),
                        each.fromColumn(),
                        each.role()))
        .toList();
  }

  private List<String> influences(BinaryOperator<Frame> work) throws IOException {
    return influences(StoreSpec.of(new DatasetName("out"), WriteMode.AUTO), work);
  }

  @Test
  void theGraphAsTextHasEveryTransformsInputsAndOutputs() throws IOException {
    assertThat(GraphFormat.TEXT.write(sales()))
        .isEqualTo(
            """
            paid (spark)
              reads  orders (source)
              reads  products (source)
              gives  paid (not stored)
            total (spark)
              reads  paid (not stored)
              writes sales/total
            forecast (spark)
              reads  sales/total
              writes sales/forecast
            announce (spark)
              after  forecast
            """);
  }

  @Test
  void aColumnIsTracedUpAndDown() throws IOException {
    assertThat(GraphFormat.TEXT.write(sales().trace("sales/total.REVENUE")))
        .isEqualTo(
            """
            sales/total.revenue
              comes from
                paid.amount (aggregated in total)
                  orders.quantity (computed in paid)
                  products.price (computed in paid)
              goes to
                sales/forecast (through forecast, whose columns are not traced)
            """);
  }

  @Test
  void aColumnThatFiltersBearsOnAllThatIsMadeFromTheRows() throws IOException {
    assertThat(GraphFormat.TEXT.write(sales().trace("orders.status")))
        .contains(
            "comes from no other column",
            "    paid.status (copied in paid)\n",
            "    paid (filtered in paid)\n      sales/total (through total)\n");
  }

  @Test
  void aNativeTransformHasDatasetLineage() throws IOException {
    assertThat(sales().trace("sales/forecast.anything").upstream())
        .extracting(hop -> hop.from().toString())
        .containsExactly("sales/total", "paid", "orders", "products");
  }

  @Test
  void anUnknownColumnGetsASuggestion() throws IOException {
    Lineage sales = sales();

    assertThatThrownBy(() -> sales.trace("sales/total.revenu"))
        .hasMessageStartingWith(
            "There is no column 'sales/total.revenu' (closest: 'sales/total.revenue').");
    assertThatThrownBy(() -> sales.trace("revenue"))
        .hasMessageEndingWith("as in sales/total.revenue.");
  }

  @Test
  void aUnionFeedsEachColumnFromBothSidesByName() throws IOException {
    assertThat(
            influences(
                (orders, products) ->
                    orders
                        .select(col("product"), col("status").as("text"))
                        .union(products.select(col("tags").as("text"), col("product")))))
        .containsExactly(
            "product <- orders.product copied",
            "product <- products.product copied",
            "text <- orders.status copied",
            "text <- products.tags copied");
  }

  @Test
  void theRightSideOfAnAntiJoinOnlyDecidesWhichRowsStay() throws IOException {
    assertThat(
            influences(
                (orders, products) ->
                    orders
                        .join(products, JoinType.ANTI, "product")
                        .select(col("quantity"), lit(1).as("one"))))
        .containsExactly(
            "quantity <- orders.quantity copied",
            "* <- orders.product joined",
            "* <- products.product joined");
  }

  @Test
  void windowsExplodeAndSortsAreFollowed() throws IOException {
    assertThat(
            influences(
                (orders, products) ->
                    products
                        .withColumn("tag", explode(split(col("tags"), " ")))
                        .withColumn(
                            "place", rank().over(Window.partitionBy("tag").orderBy(col("price"))))
                        .orderBy(col("product"))
                        .limit(3)
                        .select("tag", "place")))
        .containsExactlyInAnyOrder(
            "tag <- products.tags computed",
            "place <- products.tags computed",
            "place <- products.price computed",
            "* <- products.product sorted");
  }

  @Test
  void theColumnsThatAWriteModeAddsAndDropsAreFollowed() throws IOException {
    StoreSpec history =
        new StoreSpec(
            new DatasetName("out"),
            WriteMode.HISTORY,
            List.of(),
            KeySpec.of("product").orderedBy("quantity").deletingWhen("gone"),
            false);

    assertThat(
            influences(
                history,
                (orders, products) ->
                    orders.select(
                        col("product"), col("quantity"), col("status").eq("gone").as("gone"))))
        .contains(
            "valid_from <- orders.quantity computed",
            "valid_to <- orders.quantity computed",
            "* <- orders.status filtered");
  }

  @Test
  void diagramsHaveABoxForEachTransformAndDataset() throws IOException {
    assertThat(GraphFormat.MERMAID.write(sales()))
        .startsWith(
            "flowchart LR\n  n0[/\"orders\"/]\n  n1[/\"products\"/]\n  n2[\"paid\"]\n  n3[\"total\"]\n  n4[(\"sales/total\")]\n")
        .contains("  n2 --> n3\n", "  n5 -.-> n7\n");
    assertThat(GraphFormat.DOT.write(sales().trace("paid.amount")))
        .contains(
            "n1 [label=\"orders.quantity\", shape=note]", "n1 -> n0 [label=\"computed in paid\"]");
  }

  @Test
  void namesStayTextInEachNotation() throws IOException {
    Lineage lineage =
        of(
            "a\"]; <b>&lt;\\N\n\u001b`_x",
            StoreSpec.of(new DatasetName("out"), WriteMode.AUTO),
            (orders, products) -> orders);

    assertThat(GraphFormat.MERMAID.write(lineage).lines())
        .hasSize(8)
        .anyMatch(
            line ->
                line.matches(
                    "  n2\\[\"a#34;#93;#59; #60;b#62;#38;lt#59;#92;N[\\w#;]+#96;#95;x\"]"));
    assertThat(GraphFormat.DOT.write(lineage))
        .contains("n2 [label=\"a\\\"]; <b>&amp;lt;\\\\N")
        .doesNotContain("\u001b");
    assertThat(GraphFormat.TEXT.write(lineage).lines())
        .hasSize(4)
        .noneMatch(line -> line.contains("\u001b"));
  }

  @Test
  void rowsThatOnlyShareAnInputsNameAreNotThatInput() throws IOException {
    Plan constants =
        new Plan.Scan(new MemorySource("orders", Schema.parse("quantity: int"), List.of()));
    assertThat(
            influences(
                StoreSpec.of(new DatasetName("out"), WriteMode.AUTO),
                (orders, products) ->
                    Frame.of("orders", constants, orders.evaluator())
                        .crossJoin(products.select("price"))))
        .containsExactly("price <- products.price copied");
  }
}
