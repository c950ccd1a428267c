package dev.millrace.engine.spark.catalog;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.TableCatalog;
import dev.millrace.engine.spark.failure.Failures;
import dev.millrace.engine.spark.scan.HeldSource;
import dev.millrace.engine.spark.session.Sessions;
import dev.millrace.engine.spark.value.SparkTypes;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/** Spark's catalogs, changed through SQL, which is the same for all of them. */
public final class SparkCatalog implements TableCatalog {
  private static final String SESSION_CATALOG = "spark_catalog";
  private static final String PLUGIN = "spark.sql.catalog.";
  private static final String IMPLEMENTATION = "spark.sql.catalogImplementation";

  private final Sessions sessions;
  private final Engine<?> engine;

  public SparkCatalog(Sessions sessions, Engine<?> engine) {
    this.sessions = sessions;
    this.engine = engine;
  }

  @Override
  public Optional<Entry> find(List<String> name) {
    return on(
        name,
        spark -> isMetastore(name, spark) ? inMetastore(name, spark) : described(name, spark));
  }

  /** Unlike {@code DESCRIBE}, this also finds a Delta table whose folder has gone. */
  private static Optional<Entry> inMetastore(List<String> name, SparkSession spark) {
    SessionCatalog metastore = spark.sessionState().catalog();
    TableIdentifier id =
        new TableIdentifier(
            name.get(name.size() - 1),
            Option.apply(name.size() > 1 ? name.get(name.size() - 2) : null));
    try {
      CatalogTable table = metastore.getTableMetadata(id);
      return Optional.of(
          new Entry(
              table.storage().locationUri().getOrElse(() -> null),
              table.provider().exists("delta"::equalsIgnoreCase)));
    } catch (NoSuchNamespaceException | NoSuchTableException e) {
      return Optional.empty();
    }
  }

  private static Optional<Entry> described(List<String> name, SparkSession spark) {
    if (!spark.catalog().tableExists(quoted(name))) {
      return Optional.empty();
    }
    Map<String, String> details = new HashMap<>();
    // The columns come first, and may be named as a detail is.
    spark.sql("DESCRIBE TABLE EXTENDED " + quoted(name)).collectAsList().stream()
        .dropWhile(row -> !row.getString(0).equals("# Detailed Table Information"))
        .forEach(row -> details.put(row.getString(0), row.getString(1)));
    String folder = details.get("Location");
    return Optional.of(
        new Entry(
            folder == null ? null : new Path(folder).toUri(),
            "delta".equalsIgnoreCase(details.get("Provider"))));
  }

  @Override
  public Source read(String alias, List<String> name) {
    Dataset<Row> rows = on(name, spark -> spark.table(quoted(name)));
    return new HeldSource(alias, new Plan.Held(rows, SparkTypes.fromSpark(rows.schema())), engine);
  }

  @Override
  public void register(List<String> name, URI deltaTable, String description) {
    on(
        name,
        spark -> {
          String schema = quoted(name.subList(0, name.size() - 1));
          // Asking first spares a login the right to create schemas.
          if (!spark.catalog().databaseExists(schema)) {
            spark.sql("CREATE NAMESPACE IF NOT EXISTS " + schema);
          }
          return spark.sql(
              "CREATE TABLE %s USING delta LOCATION %s%s"
                  .formatted(
                      quoted(name),
                      literal(new Path(deltaTable).toString()),
                      description.isEmpty() ? "" : " COMMENT " + literal(description)));
        });
  }

  @Override
  public void remove(List<String> name) {
    on(name, spark -> spark.sql("DROP TABLE IF EXISTS " + quoted(name)));
  }

  private <T> T on(List<String> name, Function<SparkSession, T> work) {
    try {
      return sessions.run(
          sessions.shared(),
          () -> {
            SparkSession spark = session();
            requireCatalog(name, spark);
            return sessions.run(spark, () -> work.apply(spark));
          });
    } catch (MillraceException | CancellationException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw new MillraceException(
          "Spark's catalog failed on %s: %s"
              .formatted(
                  String.join(".", name),
                  Failures.chain(e)
                      .reduce((outer, inner) -> inner)
                      .map(cause -> cause.toString().lines().findFirst().orElse(""))
                      .orElse("")),
          e);
    }
  }

  /** A session in which a literal means what it says, with no variables filled in. */
  private SparkSession session() {
    SparkSession spark = sessions.shared().cloneSession();
    spark.conf().set("spark.sql.variable.substitute", "false");
    spark.sessionState().conf().unsetConf(SQLConf.ESCAPED_STRING_LITERALS());
    return spark;
  }

  /** Fails if the name's catalog is unknown, or one that nobody else would see. */
  private void requireCatalog(List<String> name, SparkSession spark) {
    String catalog = catalogOf(name, spark);
    if (!catalog.equals(SESSION_CATALOG) && spark.conf().get(PLUGIN + catalog, "").isEmpty()) {
      throw new MillraceException(
          "Spark has no catalog '%s'. Write spark_catalog, which is the Hive metastore, or set %s%1$s."
              .formatted(catalog, PLUGIN));
    }
    if (isMetastore(name, spark)
        && sessions.isOwn()
        && !spark.conf().get(IMPLEMENTATION).equals("hive")) {
      throw new MillraceException(
          "Spark's catalog is in memory, where no other process finds a table. For a Hive metastore, set '%s: hive' under engines.spark."
              .formatted(IMPLEMENTATION));
    }
  }

  /** Whether the name is in Spark's own catalog, with at most Delta in front of it. */
  private static boolean isMetastore(List<String> name, SparkSession spark) {
    return name.size() <= 3
        && catalogOf(name, spark).equals(SESSION_CATALOG)
        && spark.conf().get(PLUGIN + SESSION_CATALOG).matches("builtin|.*\\.DeltaCatalog");
  }

  private static String catalogOf(List<String> name, SparkSession spark) {
    return name.size() > 2 ? name.get(0) : spark.conf().get("spark.sql.defaultCatalog");
  }

  private static String quoted(List<String> name) {
    return name.stream()
        .map(part -> "`" + part.replace("`", "``") + "`")
        .collect(Collectors.joining("."));
  }

  private static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
