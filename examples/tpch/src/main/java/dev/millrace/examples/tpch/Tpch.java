package dev.millrace.examples.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.examples.tpch.queries.MarketQueries;
import dev.millrace.examples.tpch.queries.OrderQueries;
import dev.millrace.examples.tpch.queries.PricingQueries;
import dev.millrace.examples.tpch.queries.SupplierQueries;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.sql.statement.SqlFile;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
    return reading(overDatasets(), folder, format);
  }

  /** A builder with the queries, for a warehouse that has the {@link TpchTables}. */
  public static Millrace.Builder overDatasets() {
    return Millrace.builder()
        .pipeline(
            PricingQueries.class, OrderQueries.class, MarketQueries.class, SupplierQueries.class);
  }

  /** As {@link #over}, with each query as its standard {@link #text}. */
  public static Millrace.Builder inSql(Path folder, Format format) {
    return reading(inSqlOverDatasets(), folder, format);
  }

  static Millrace.Builder inSqlOverDatasets() {
    PipelineDefinition.Builder pipeline = PipelineDefinition.builder("tpch");
    QUERIES.forEach(
        query -> SqlFile.read(query + SqlFile.ENDING, text(query)).forEach(pipeline::add));
    return Millrace.builder().pipeline(pipeline.build());
  }

  /** The text that comes with the generator, as one statement and with the standard's literals. */
  public static String text(String query) {
    String resource = "queries/q" + Integer.parseInt(query.substring(1)) + ".sql";
    try (InputStream in = requireNonNull(TpchTable.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), UTF_8)
          .replaceAll("decimal '([0-9.]+)'", "$1")
          .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1")
          .replaceAll("CREATE OR REPLACE VIEW (\\w+) AS([^;]+);", "WITH $1 AS ($2)");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Millrace.Builder reading(Millrace.Builder builder, Path folder, Format format) {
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
