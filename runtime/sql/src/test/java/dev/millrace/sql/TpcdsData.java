package dev.millrace.sql;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.MemorySource;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Small TPC-DS tables on which few queries come out empty, as most would on the generator's own
 * rows at this size. For each query there are dimension rows with the constants that it asks for,
 * and sales, returns and stock that refer to them. The columns and the calendar are the
 * generator's.
 */
final class TpcdsData {
  private static final int CASTS_FOR_EACH_QUERY = 4;
  private static final int SALES_FOR_EACH_CAST = 14;
  private static final int LARGE_BASKET = 16;
  private static final int FIRST_DAY = 35_794;
  private static final int DAYS = 6 * 365;

  /** The table that a key refers to, by the end of its name. */
  private static final Map<String, Table> KEYS =
      Map.ofEntries(
          Map.entry("item_sk", Table.ITEM),
          Map.entry("customer_sk", Table.CUSTOMER),
          Map.entry("cdemo_sk", Table.CUSTOMER_DEMOGRAPHICS),
          Map.entry("hdemo_sk", Table.HOUSEHOLD_DEMOGRAPHICS),
          Map.entry("addr_sk", Table.CUSTOMER_ADDRESS),
          Map.entry("store_sk", Table.STORE),
          Map.entry("promo_sk", Table.PROMOTION),
          Map.entry("reason_sk", Table.REASON),
          Map.entry("call_center_sk", Table.CALL_CENTER),
          Map.entry("catalog_page_sk", Table.CATALOG_PAGE),
          Map.entry("ship_mode_sk", Table.SHIP_MODE),
          Map.entry("warehouse_sk", Table.WAREHOUSE),
          Map.entry("web_page_sk", Table.WEB_PAGE),
          Map.entry("web_site_sk", Table.WEB_SITE),
          Map.entry("income_band_sk", Table.INCOME_BAND),
          Map.entry("time_sk", Table.TIME_DIM));

  private static final List<List<Table>> CHANNELS =
      List.of(
          List.of(Table.STORE_SALES, Table.STORE_RETURNS),
          List.of(Table.CATALOG_SALES, Table.CATALOG_RETURNS),
          List.of(Table.WEB_SALES, Table.WEB_RETURNS));

  private final Random random = new Random(1);
  private final Map<Table, List<List<Object>>> rows = new java.util.EnumMap<>(Table.class);
  private final Map<Table, Schema> schemas = new java.util.EnumMap<>(Table.class);
  private Map<String, List<List<String>>> wanted = Map.of();
  private List<Integer> days = List.of();

  /** The key of the dimension rows that the present facts refer to. */
  private int cast;

  private int order;

  TpcdsData(Collection<String> queries) {
    Table.getBaseTables().stream()
        .filter(table -> table != Table.DBGEN_VERSION)
        .forEach(
            table -> {
              rows.put(table, new ArrayList<>());
              schemas.put(
                  table,
                  new Schema(
                      Arrays.stream(table.getColumns())
                          .map(
                              column ->
                                  new Field(
                                      column.getName().replace("review_date_sk", "review_date"),
                                      type(column.getType())))
                          .toList()));
            });
    Schema calendar = schemas.get(Table.DATE_DIM);
    for (List<List<String>> day :
        Results.constructResults(
            Table.DATE_DIM, FIRST_DAY, FIRST_DAY + DAYS, Session.getDefaultSession())) {
      rows.get(Table.DATE_DIM)
          .add(
              IntStream.range(0, calendar.size())
                  .mapToObj(i -> parse(day.get(0).get(i), calendar.type(i)))
                  .toList());
    }
    for (String query : queries) {
      wanted = TpcdsQueries.wantedBy(query);
      days = wantedDays(calendar);
      for (int i = 0; i < CASTS_FOR_EACH_QUERY; i++) {
        addCast();
      }
    }
  }

  Map<String, MemorySource> tables() {
    Map<String, MemorySource> tables = new TreeMap<>();
    rows.forEach(
        (table, all) ->
            tables.put(
                table.getName(), MemorySource.ofRows(table.getName(), schemas.get(table), all)));
    return tables;
  }

  private List<Integer> wantedDays(Schema calendar) {
    List<List<Object>> found = rows.get(Table.DATE_DIM);
    for (int i = 0; i < calendar.size(); i++) {
      int column = i;
      Set<String> values =
          wanted.getOrDefault(calendar.field(i).name(), List.of()).stream()
              .flatMap(List::stream)
              .collect(Collectors.toSet());
      List<List<Object>> passing =
          found.stream().filter(day -> values.contains(String.valueOf(day.get(column)))).toList();
      found = passing.isEmpty() ? found : passing;
    }
    return found.stream().map(day -> (Integer) day.get(0)).toList();
  }

  private void addCast() {
    cast++;
    for (Table dimension : new TreeSet<>(KEYS.values())) {
      add(dimension, Map.of(schemas.get(dimension).field(0).name(), cast));
    }
    // Some customers use one channel alone.
    int onlyChannel = random.nextInt(3 * CHANNELS.size());
    for (int sale = 0; sale < SALES_FOR_EACH_CAST; sale++) {
      int day = days.get(random.nextInt(days.size()));
      order += random.nextInt(3) == 0 ? 0 : 1;
      int item = near(4);
      int customer = near(8);
      for (int channel = 0; channel < CHANNELS.size(); channel++) {
        if (onlyChannel < CHANNELS.size() ? channel == onlyChannel : random.nextInt(6) > 0) {
          Map<String, Object> keys =
              Map.of(
                  "item_sk",
                  item,
                  "customer_sk",
                  customer,
                  "_number",
                  order,
                  "sold_date_sk",
                  day,
                  "ship_date_sk",
                  day + random.nextInt(3) * random.nextInt(70),
                  "returned_date_sk",
                  random.nextBoolean() ? day : days.get(random.nextInt(days.size())));
          CHANNELS.get(channel).stream()
              .limit(random.nextInt(5) < 3 ? 2 : 1)
              .forEach(fact -> add(fact, keys));
        }
      }
      for (int count = 0; count < 3; count++) {
        add(Table.INVENTORY, Map.of("item_sk", item));
      }
    }
    if (cast % 2 == 0) {
      Map<String, Object> basket =
          Map.of(
              "item_sk",
              cast,
              "customer_sk",
              near(3),
              "_number",
              ++order,
              "date_sk",
              days.get(random.nextInt(days.size())),
              "store_sk",
              cast,
              "hdemo_sk",
              cast);
      IntStream.range(0, LARGE_BASKET).forEach(line -> add(Table.STORE_SALES, basket));
    }
  }

  /** {@code fixed} gives values by the end of a column's name. A few other values are null. */
  private void add(Table table, Map<String, Object> fixed) {
    List<Object> row = new ArrayList<>();
    for (Field field : schemas.get(table).fields()) {
      Optional<String> key = fixed.keySet().stream().filter(field.name()::endsWith).findFirst();
      row.add(
          key.isPresent()
              ? fixed.get(key.get())
              : random.nextInt(60) == 0 ? null : value(field, !KEYS.containsValue(table)));
    }
    rows.get(table).add(row);
  }

  private Object value(Field field, boolean ofFact) {
    String name = field.name();
    List<List<String>> comparisons = wanted.get(name);
    if (comparisons != null && (!ofFact || random.nextInt(3) > 0)) {
      // Columns that take their n-th comparison together pass the n-th branch of an OR.
      List<String> values = comparisons.get(cast % comparisons.size());
      return parse(values.get(random.nextInt(values.size())), field.type());
    } else if (name.endsWith("date_sk")) {
      return days.get(random.nextInt(days.size()));
    } else if (name.endsWith("_sk")) {
      return near(5);
    }
    return switch (field.type().kind()) {
      case INT ->
          1
              + (name.contains("quantity")
                  ? (int) (Math.pow(random.nextDouble(), 6) * (name.startsWith("inv") ? 900 : 99))
                  : random.nextInt(9));
      case DECIMAL ->
          BigDecimal.valueOf(100 + random.nextInt(name.endsWith("gmt_offset") ? 1 : 20_000), 2);
      case DATE -> LocalDate.ofEpochDay(10_000 + random.nextInt(DAYS));
      default ->
          name.endsWith("_id") ? "id" + cast : String.valueOf("ABC".charAt(random.nextInt(3)));
    };
  }

  /** The present cast's key, or one time in {@code odds} that of a cast just before it. */
  private int near(int odds) {
    return random.nextInt(odds) > 0
        ? cast
        : Math.max(1, cast - 1 - random.nextInt(CASTS_FOR_EACH_QUERY - 1));
  }

  private static Object parse(String text, Type type) {
    return switch (type.kind()) {
      case INT -> new BigDecimal(text).intValue();
      case DECIMAL -> new BigDecimal(text).setScale(2, RoundingMode.HALF_UP);
      case DATE -> LocalDate.parse(text);
      default -> text;
    };
  }

  private static Type type(ColumnType type) {
    return switch (type.getBase()) {
      case INTEGER, IDENTIFIER -> Type.INT;
      case DECIMAL ->
          Type.decimal(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
      case DATE -> Type.DATE;
      case VARCHAR, CHAR, TIME -> Type.STRING;
    };
  }
}
