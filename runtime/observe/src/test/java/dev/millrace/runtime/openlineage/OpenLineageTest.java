package dev.millrace.runtime.openlineage;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.AbsoluteIri;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.storage.Location;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a pipeline in memory, and tells the listener that it has a warehouse. */
class OpenLineageTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String KEY = "s3cret-api-key";

  @TempDir Path folder;

  @Pipeline(name = "shop", engine = "local")
  static final class Shop {
    @Transform
    Frame paid(@Input("orders") Frame orders) {
      return orders.filter(col("status").eq("paid"));
    }

    @Transform(description = "By city")
    @Output("sales/total")
    Frame total(@Input(transform = "paid") Frame paid) {
      return paid.groupBy("city").agg(sum("amount").as("revenue"));
    }

    @Transform
    @Output("broken")
    Frame broken(@Input("sales/total") Frame total, TransformContext context) {
      return total.select("refused " + context.secret("KEY"));
    }

    @Transform
    @Output("never")
    Frame heldUp(@Input("broken") Frame rows) {
      return rows;
    }
  }

  /** Returns what the listener has to say afterwards. */
  private Optional<String> run(Map<String, String> keys) throws IOException {
    Files.writeString(
        folder.resolve("orders.csv"),
        "city,amount,status\nOslo,1,paid\nRome,2,paid\nRome,3,open\n");
    Map<String, String> environment = Map.of("KEY", KEY);
    OpenLineageListener listener =
        new OpenLineageListener(OpenLineageSettings.of(keys), folder, new Secrets(environment));
    Location root = Location.of(folder.resolve("warehouse"));
    RunListener stored =
        event ->
            listener.on(
                event instanceof RunEvent.RunStarted run
                    ? new RunEvent.RunStarted(run.execution(), run.time(), run.plan(), root)
                    : event);
    try (Millrace millrace =
        Millrace.builder()
            .baseFolder(folder)
            .inMemory()
            .environment(environment)
            .source("orders", "orders.csv")
            .pipeline(Shop.class)
            .listener(stored)
            .build()) {
      assertThat(millrace.run(RunOptions.ALL).transform("total").status())
          .isEqualTo(Status.SUCCEEDED);
    }
    return listener.finish();
  }

  private List<JsonNode> eventsInFile() throws IOException {
    assertThat(run(Map.of("file", "lineage/events.jsonl", "namespace", "tea"))).isEmpty();
    return JSON.readerFor(JsonNode.class)
        .<JsonNode>readValues(Files.readString(folder.resolve("lineage/events.jsonl")))
        .readAll();
  }

  private static JsonNode event(List<JsonNode> events, String title) {
    return events.stream().filter(event -> title(event).equals(title)).findFirst().orElseThrow();
  }

  private static String title(JsonNode event) {
    return event.get("eventType").asText() + " " + event.at("/job/name").asText();
  }

  @Test
  void eachTransformThatRanStartsAndEnds() throws IOException {
    List<JsonNode> events = eventsInFile();

    assertThat(events)
        .map(OpenLineageTest::title)
        .containsExactlyInAnyOrder(
            "START shop.paid",
            "COMPLETE shop.paid",
            "START shop.total",
            "COMPLETE shop.total",
            "START shop.broken",
            "FAIL shop.broken");
    assertThat(event(events, "START shop.total").at("/run/runId"))
        .isEqualTo(event(events, "COMPLETE shop.total").at("/run/runId"));
    assertThat(events.stream().map(event -> event.at("/run/runId")).distinct()).hasSize(3);
    assertThat(event(events, "FAIL shop.broken").at("/run/facets/errorMessage/message").asText())
        .contains("refused ***");
    assertThat(events.toString()).doesNotContain(KEY);
  }

  @Test
  void aCompletedRunHasSchemaStatisticsAndColumnLineageThroughUnstoredResults() throws IOException {
    JsonNode event = event(eventsInFile(), "COMPLETE shop.total");

    String orders = folder.resolve("orders.csv").toString();
    JsonNode output = event.at("/outputs/0");
    assertThat(event.at("/job/namespace").asText()).isEqualTo("tea");
    assertThat(event.at("/inputs/0/name").asText()).isEqualTo(orders);
    assertThat(output.get("name").asText())
        .isEqualTo(folder.resolve("warehouse/sales/total").toString());
    assertThat(output.at("/facets/schema/fields").findValuesAsText("name"))
        .containsExactly("city", "revenue");
    assertThat(output.at("/outputFacets/outputStatistics/rowCount").asInt()).isEqualTo(2);
    assertThat(output.at("/facets/columnLineage/fields/revenue/inputFields"))
        .map(
            field ->
                field.get("name").asText()
                    + " "
                    + field.get("field").asText()
                    + " "
                    + field.findValuesAsText("subtype"))
        .containsExactly(orders + " amount [AGGREGATION]");
    assertThat(output.at("/facets/columnLineage/dataset"))
        .map(field -> field.get("field").asText() + " " + field.findValuesAsText("subtype"))
        .containsExactlyInAnyOrder("status [FILTER]", "city [GROUP_BY]");
  }

  @Test
  @EnabledIfSystemProperty(
      named = "millrace.openlineage",
      matches = ".+",
      disabledReason = "needs -Dmillrace.openlineage, the 'spec' folder of OpenLineage's sources")
  void eventsAndFacetsFitTheSchemasThatTheyName() throws IOException {
    List<JsonNode> events = eventsInFile();
    List<JsonNode> facets =
        events.stream().flatMap(event -> event.findParents("_schemaURL").stream()).toList();

    assertThat(events).allSatisfy(event -> assertThat(violations(event, "schemaURL")).isEmpty());
    assertThat(facets)
        .isNotEmpty()
        .allSatisfy(facet -> assertThat(violations(facet, "_schemaURL")).isEmpty());
    ObjectNode withoutRun = events.get(0).<ObjectNode>deepCopy().without("run");
    assertThat(violations(withoutRun, "schemaURL")).isNotEmpty();
  }

  /** Schemas are read from the given folder, and never from their addresses. */
  private static Set<ValidationMessage> violations(JsonNode json, String addressField) {
    return JsonSchemaFactory.getInstance(
            SpecVersion.VersionFlag.V202012,
            factory -> factory.schemaMappers(mappers -> mappers.add(OpenLineageTest::inSpecFolder)))
        .getSchema(
            SchemaLocation.of(json.get(addressField).asText()),
            SchemaValidatorsConfig.builder().formatAssertionsEnabled(true).build())
        .validate(json);
  }

  private static AbsoluteIri inSpecFolder(AbsoluteIri address) {
    String file = address.toString().replaceAll(".*/", "");
    String folder = file.endsWith("Facet.json") ? "facets" : "";
    return AbsoluteIri.of(
        Path.of(System.getProperty("millrace.openlineage"), folder, file).toUri().toString());
  }

  @Test
  void theOfficialClientReadsEachEventBackUnchanged() throws IOException {
    assertThat(eventsInFile())
        .allSatisfy(
            event -> {
              OpenLineage.RunEvent read = OpenLineageClientUtils.runEventFromJson(event.toString());
              assertThat(JSON.readTree(OpenLineageClientUtils.toJson(read))).isEqualTo(event);
              assertThat(read.getSchemaURL()).hasHost("openlineage.io");
            });
  }

  @Test
  void aServerGetsEachEventWithTheKey() throws IOException {
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization")
                  + " "
                  + title(JSON.readTree(exchange.getRequestBody())));
          exchange.sendResponseHeaders(201, -1);
          exchange.close();
        });
    server.start();
    try {
      assertThat(
              run(
                  Map.of(
                      "url",
                      "http://127.0.0.1:" + server.getAddress().getPort() + "/",
                      "apiKey",
                      "${env:KEY}")))
          .isEmpty();
    } finally {
      server.stop(0);
    }

    assertThat(requests)
        .hasSize(6)
        .contains("/api/v1/lineage Bearer " + KEY + " COMPLETE shop.total");
  }

  @Test
  void aServerThatNeverAnswersCostsOnlyTheEvents() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      assertThat(run(Map.of("url", "http://127.0.0.1:" + silent.getLocalPort())))
          .get()
          .asString()
          .startsWith("OpenLineage did not get 6 of the run's events");
    }
  }

  @Test
  void aFileThatCannotBeWrittenIsReported() throws IOException {
    assertThat(run(Map.of("file", "orders.csv/events.jsonl")))
        .get()
        .asString()
        .contains("did not get 6", "orders.csv");
  }

  @Test
  void datasetsAreNamedByTheirPlaceAndNeverByASecret() {
    DatasetNames names =
        new DatasetNames(Location.of(folder), folder, "tea", new Secrets(Map.of()));

    assertThat(names.of("a", SourceSpec.of("s3a://bucket/raw/orders")))
        .isEqualTo(new DatasetNames.Name("s3://bucket", "raw/orders"));
    assertThat(
            names.of(
                "a",
                SourceSpec.of("jdbc:postgresql://me:pw@db:5432/shop?user=me")
                    .with("table", "public.orders")))
        .isEqualTo(new DatasetNames.Name("postgres://db:5432", "shop.public.orders"));
    assertThat(names.of("a", SourceSpec.of("${env:URL}").with("table", "t")))
        .isEqualTo(new DatasetNames.Name("tea", "a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /data/./raw/../my orders/                                      |     | file                              | /data/my orders
          file:/data/orders                                              |     | file                              | /data/orders
          s3a://bucket/raw/*.csv                                         |     | s3://bucket                       | raw/*.csv
          hdfs://namenode:8020/raw/orders/                               |     | hdfs://namenode:8020              | /raw/orders
          abfss://raw@lake.dfs.core.windows.net/orders                   |     | abfss://raw@lake.dfs.core.windows.net | orders
          jdbc:postgresql://db/shop?password=pw                          | a.b | postgres://db:5432                | shop.a.b
          jdbc:mysql://db/shop                                           | b   | mysql://db:3306                   | shop.b
          jdbc:sqlserver://db;databaseName=shop;user=me;password=pw      | a.b | mssql://db:1433                   | shop.a.b
          """)
  void namesFollowTheSpecification(String address, String table, String namespace, String name) {
    SourceSpec source =
        table == null ? SourceSpec.of(address) : SourceSpec.of(address).with("table", table);

    assertThat(
            new DatasetNames(Location.of(folder), folder, "tea", new Secrets(Map.of()))
                .of("a", source))
        .isEqualTo(new DatasetNames.Name(namespace, name));
  }
}
