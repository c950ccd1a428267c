package dev.millrace.examples.tpch;

import dev.millrace.examples.tpch.queries.MarketQueries;
import dev.millrace.examples.tpch.queries.OrderQueries;
import dev.millrace.examples.tpch.queries.PricingQueries;
import dev.millrace.examples.tpch.queries.SupplierQueries;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.source.SourceSpec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The pipeline {@code tpch}, for running from plain Java. */
public final class Tpch {
  /** The transforms' names, {@code q01} to {@code q22}, which are their datasets' too. */
  public static final List<String> QUERIES =
      IntStream.rangeClosed(1, 22)
          .mapToObj(number -> String.format(Locale.ROOT, "q%02d", number))
          .toList();

  private Tpch() {}

  /**
   * A builder with the queries, and with each table read from {@code folder} as {@link TpchData}
   * wrote it.
   */
  public static Millrace.Builder over(Path folder, Format format) {
    Millrace.Builder builder =
        Millrace.builder()
            .pipeline(
                PricingQueries.class,
                OrderQueries.class,
                MarketQueries.class,
                SupplierQueries.class);
    for (String table : TpchData.TABLES) {
      SourceSpec source = SourceSpec.of(TpchData.file(folder, table, format).toString());
      builder.source(
          table, format == Format.PARQUET ? source : source.with("schema", columnTypes(table)));
    }
    return builder;
  }

  private static Map<String, String> columnTypes(String table) {
    Map<String, String> types = new LinkedHashMap<>();
    TpchData.schema(table)
        .fields()
        .forEach(field -> types.put(field.name(), field.type().toString()));
    return types;
  }
}
