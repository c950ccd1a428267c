package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.source.OpenSource;
import dev.millrace.sql.query.Query;
import dev.millrace.sql.syntax.TableName;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    description =
        "Run one query over datasets, sources and files, and show its rows. Stores nothing.",
    footer = "  millrace sql \"SELECT * FROM sales.daily VERSION AS OF 2 WHERE revenue > 100\"")
final class SqlCommand extends RowsCommand {
  /** Spark's names for a file's format, as in {@code csv.`orders.txt`}. */
  private static final Set<String> FORMATS = Set.of("csv", "json", "parquet", "delta");

  @Parameters(
      arity = "0..1",
      paramLabel = "QUERY",
      description = "The query (default, or -: read it from standard input).")
  String text = "-";

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "The engine that runs it (default: local).")
  String engine = "local";

  private final Map<List<Object>, Frame> opened = new HashMap<>();

  @Override
  int execute(Millrace millrace) throws IOException {
    String given = text.equals("-") ? new String(System.in.readAllBytes(), UTF_8) : text;
    Query query = orReject(() -> Query.parse(given));
    if (version != null
        && orReject(query::tables).stream().map(TableName::alias).distinct().count() != 1) {
      throw new UsageException(
          "--version needs a query of one table. Write VERSION AS OF after a table's name.");
    }
    EngineProvider provider =
        millrace
            .engines()
            .find(engine)
            .orElseThrow(() -> new UsageException(millrace.engines().whyMissing(engine)));
    Evaluator evaluator = plan -> millrace.engine(provider).rows(plan);
    Frame result =
        orReject(
            () ->
                query.over(
                    name -> table(name, millrace, evaluator),
                    parameters(query, millrace),
                    evaluator));
    // One row past the limit tells whether there are more.
    Plan plan = rowLimit() == RowLimit.ALL ? result.plan() : result.limit(rowLimit() + 1).plan();
    EngineCatalog.requireSupport(provider, plan);
    return print(plan.schema(), evaluator.rows(plan));
  }

  private Map<String, String> parameters(Query query, Millrace millrace) {
    for (String name : params.keySet()) {
      if (!query.parameters().contains(name)) {
        throw new UsageException(
            "The query has no parameter '"
                + name
                + "'"
                + Names.hint(name, query.parameters())
                + ".");
      }
    }
    Map<String, String> values = new HashMap<>(project().configuration().params());
    values.putAll(params);
    values.keySet().retainAll(query.parameters());
    return millrace.secrets().expand(values);
  }

  private Frame table(TableName name, Millrace millrace, Evaluator evaluator) {
    if (name.stream()) {
      throw name.mistake("STREAM is for a streaming table. A query reads all rows");
    }
    Long wanted = name.version() != null ? name.version() : version;
    try {
      return opened.computeIfAbsent(
          Arrays.asList(name.alias(), wanted),
          unused ->
              Frame.of(
                  name.toString(),
                  new Plan.Scan(at(find(name, millrace), wanted, name.toString())),
                  evaluator));
    } catch (UsageException e) {
      throw name.mistake(String.valueOf(e.getMessage()));
    }
  }

  private OpenSource find(TableName name, Millrace millrace) {
    List<String> known =
        Stream.of(
                sources.keySet().stream(),
                project().configuration().sources().keySet().stream(),
                millrace.datasets().list().stream().map(DatasetName::alias))
            .flatMap(names -> names)
            .toList();
    Optional<String> alias =
        known.contains(name.alias())
            ? Optional.of(name.alias())
            : known.stream().filter(name.alias()::equalsIgnoreCase).findFirst();
    if (alias.isPresent()) {
      return isSource(alias.get())
          ? open(alias.get(), millrace)
          : dataset(alias.get(), millrace).orElseThrow();
    }
    List<String> parts = name.parts();
    String format = parts.get(0).toLowerCase(Locale.ROOT);
    if (parts.size() == 2 && FORMATS.contains(format)) {
      return open(parts.get(1), Map.of("format", format), millrace);
    } else if (parts.size() == 1 && !parts.get(0).matches("\\w+")) {
      return open(parts.get(0), millrace);
    }
    throw new UsageException(
        "no dataset or source '"
            + name
            + "'"
            + Names.hint(
                name.toString(), known.stream().map(each -> each.replace('/', '.')).toList())
            + ". A file's path goes in backticks");
  }
}
