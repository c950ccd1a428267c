package dev.millrace.engine.spark.session;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.spark.failure.Failures;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.SparkContext;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;

/**
 * One engine's sessions. They are children of the session that was given or started, so nothing set
 * here reaches it. Each transform has a session of its own, so neither its settings nor its views
 * reach another.
 */
public final class Sessions implements AutoCloseable {
  /** What makes Spark give the same rows as every engine, and write files that all can read. */
  private static final Map<String, String> SEMANTICS =
      Map.of(
          "spark.sql.ansi.enabled",
          "true",
          "spark.sql.session.timeZone",
          "UTC",
          "spark.sql.caseSensitive",
          "false",
          "spark.sql.mapKeyDedupPolicy",
          "EXCEPTION",
          "spark.sql.legacy.timeParserPolicy",
          "CORRECTED",
          "spark.sql.timestampType",
          "TIMESTAMP_LTZ",
          "spark.sql.parquet.outputTimestampType",
          "TIMESTAMP_MICROS",
          "spark.sql.parquet.datetimeRebaseModeInRead",
          "CORRECTED",
          "spark.sql.parquet.datetimeRebaseModeInWrite",
          "CORRECTED",
          "spark.sql.parquet.int96RebaseModeInRead",
          "CORRECTED");

  private static final String ISOLATION = "spark.sql.artifact.isolation.enabled";

  private final SparkSession shared;
  private final UserClasses classes;
  private final boolean isGiven;
  private final Map<Thread, SparkSession> ofTransform = new ConcurrentHashMap<>();

  private Sessions(SparkSession shared, UserClasses classes, boolean isGiven) {
    this.isGiven = isGiven;
    this.shared = shared;
    this.classes = classes;
  }

  public static Sessions open(EngineRequest request) {
    request.settings().keySet().stream()
        .filter(key -> !key.startsWith("spark."))
        .findAny()
        .ifPresent(
            key -> {
              throw new MillraceException(
                  "'%s' under engines.spark is not a Spark setting. Their names start with 'spark.', as in spark.master."
                      .formatted(key));
            });
    if ("hive".equals(GivenSettings.of(request.settings()).get(StartSettings.CATALOG))
        && request.classLoader().getResource("org/apache/spark/sql/hive/HiveExternalCatalog.class")
            == null) {
      throw new MillraceException(
          "A Hive metastore needs org.apache.spark:spark-hive_2.13:%s. Add it to pom.xml and run mvn package, or put its jars on 'classpath'."
              .formatted(SparkBuildInfo.spark_version()));
    }
    SparkSession parent = ParentSession.findOrStart(request);
    if (!ParentSession.isEmbedded(parent.sparkContext())) {
      Shipment.send(request.classPath(), parent.sparkContext());
    }
    SparkSession child = withClasses(request.classLoader(), parent::cloneSession);
    SEMANTICS.forEach(child.conf()::set);
    // Parquet leaves out the bounds of a text over 4 KB, unless it may cut them.
    child.conf().set("parquet.statistics.truncate.length", "1024");
    // With isolation, executors would load the user's classes anew for each transform.
    if (!child.sessionState().conf().contains(ISOLATION)) {
      child.conf().set(ISOLATION, "false");
    }
    request.fileSystemSettings().forEach(child.conf()::set);
    GivenSettings.of(request.settings())
        .forEach(
            (key, value) -> {
              if (request.settings().containsKey(key) && belongsToSession(key, child)) {
                child.conf().set(key, value);
              }
            });
    return new Sessions(
        child, UserClasses.register(request.classLoader()), request.resources().contains(parent));
  }

  /**
   * Spark makes its catalog with the first session, from classes that may be on the user's path.
   */
  private static <T> T withClasses(ClassLoader loader, Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(outer);
    }
  }

  /** A SQL setting, or one that Spark does not know, such as a connector's or the user's own. */
  private static boolean belongsToSession(String key, SparkSession session) {
    return session.conf().isModifiable(key)
        || (ConfigEntry.findEntry(key) == null
            && !key.startsWith("spark.hadoop.")
            && !key.equals(StartSettings.MASTER));
  }

  /** The session of the transform that this thread runs, or else the engine's. */
  public SparkSession current() {
    return ofTransform.getOrDefault(Thread.currentThread(), shared);
  }

  /** The session from which each transform's own is copied. */
  public SparkSession shared() {
    return shared;
  }

  /** Whether this process started Spark for itself, so that its settings are ours to choose. */
  public boolean isEmbedded() {
    return ParentSession.isEmbedded(shared.sparkContext());
  }

  /** Whether this process started Spark, here or on a cluster, and was not given a session. */
  public boolean isOwn() {
    return !isGiven && ParentSession.isOwn(shared.sparkContext());
  }

  public <T> T within(String transform, Callable<T> work) throws Exception {
    SparkSession outer = ofTransform.put(Thread.currentThread(), shared.cloneSession());
    try {
      return call(
          current(),
          () -> {
            shared.sparkContext().setJobDescription(transform);
            return work.call();
          });
    } finally {
      ofTransform.compute(Thread.currentThread(), (thread, own) -> outer);
    }
  }

  public <T> T run(Callable<T> work) {
    return run(current(), work);
  }

  /** Runs work with the session active, translates its errors and leaves no job of it running. */
  public <T> T run(SparkSession session, Callable<T> work) {
    try {
      return call(session, work);
    } catch (Exception e) {
      throw Failures.unchecked(e);
    }
  }

  private <T> T call(SparkSession session, Callable<T> work) throws Exception {
    SparkContext context = session.sparkContext();
    Thread thread = Thread.currentThread();
    ClassLoader outerLoader = thread.getContextClassLoader();
    Option<SparkSession> outerSession = SparkSession.getActiveSession();
    Properties outerProperties = context.getLocalProperties();
    String tag = "millrace-" + UUID.randomUUID();
    try {
      context.setLocalProperties((Properties) outerProperties.clone());
      context.addJobTag(tag);
      context.setInterruptOnCancel(true);
      classes.enter(context);
      SparkSession.setActiveSession(session);
      return work.call();
    } catch (Exception e) {
      throw Failures.translate(e);
    } catch (OutOfMemoryError e) {
      throw Failures.outOfMemory(e);
    } finally {
      if (!context.isStopped()) {
        context.cancelJobsWithTag(tag);
      }
      context.setLocalProperties(outerProperties);
      thread.setContextClassLoader(outerLoader);
      if (outerSession.isDefined()) {
        SparkSession.setActiveSession(outerSession.get());
      } else {
        SparkSession.clearActiveSession();
      }
    }
  }

  @Override
  public void close() {
    classes.close();
  }
}
