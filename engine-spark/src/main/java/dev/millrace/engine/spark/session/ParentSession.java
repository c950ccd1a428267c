package dev.millrace.engine.spark.session;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.spark.failure.Failures;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Finds the session to work under, or starts one. A JVM has one Spark, which later engines use too
 * and which stops when the JVM does.
 */
final class ParentSession {
  private static final AtomicReference<@Nullable SparkSession> STARTED = new AtomicReference<>();

  private static final String[] YARN_DEFAULTS = {"yarn-default.xml"};

  private ParentSession() {}

  static SparkSession findOrStart(EngineRequest request) {
    for (Object resource : request.resources()) {
      if (resource instanceof SparkSession given) {
        return given;
      }
      if (resource instanceof org.apache.spark.sql.SparkSession) {
        throw new MillraceException(
            "A Spark Connect session cannot run a pipeline. Give a classic SparkSession, or use spark-submit.");
      }
    }
    return runningOrNew(GivenSettings.of(request.settings()));
  }

  static boolean isEmbedded(SparkContext context) {
    return isOwn(context) && context.isLocal();
  }

  static boolean isOwn(SparkContext context) {
    SparkSession started = STARTED.get();
    return started != null && started.sparkContext() == context;
  }

  private static synchronized SparkSession runningOrNew(Map<String, String> settings) {
    SparkSession started = STARTED.get();
    if (started != null && !started.sparkContext().isStopped()) {
      return requireMaster(started, settings.get(StartSettings.MASTER));
    }

    Option<SparkSession> running =
        SparkSession.getActiveSession().orElse(SparkSession::getDefaultSession);
    if (running.isDefined()) {
      return running.get();
    }
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    // Spark keeps this loader for the classes in tasks and their results.
    thread.setContextClassLoader(UserClasses.ofOpenEngines());
    try {
      return start(settings);
    } catch (InterruptedException e) {
      throw Failures.unchecked(Failures.translate(e));
    } catch (Exception e) {
      throw new MillraceException(
          "Cannot start Spark: %s. Check the settings under engines.spark."
              .formatted(e.getMessage()),
          e);
    } finally {
      thread.setContextClassLoader(outer);
      SparkSession.clearActiveSession();
    }
  }

  private static SparkSession start(Map<String, String> settings) throws InterruptedException {
    if (SparkContext$.MODULE$.getActive().isDefined()) {
      return SparkSession.builder().getOrCreate();
    }

    QuietLog.unlessConfigured();
    Map<String, String> chosen = new HashMap<>(StartSettings.ANYWHERE);
    if (isLocal(settings.get(StartSettings.MASTER))) {
      // Keeps Spark from looking up this machine's name and addresses.
      Utils.setCustomHostname(StartSettings.LOOPBACK);
      chosen.putAll(StartSettings.embedded());
      if ("hive".equals(settings.get(StartSettings.CATALOG))) {
        // A metastore would remember the temporary folder as the place of each new schema.
        chosen.remove(StartSettings.CATALOG_FOLDER);
      }
    }
    settings.forEach(
        (key, value) -> {
          if (StartSettings.LISTS.contains(key)) {
            chosen.merge(
                key, value, (ours, given) -> given.contains(ours) ? given : given + "," + ours);
          } else {
            chosen.put(key, value);
          }
        });
    SparkConf conf = new SparkConf(false);
    chosen.forEach(conf::set);
    Warmup warmup = Warmup.begin();
    SparkContext context = SparkContext.getOrCreate(conf);
    if (context.isLocal()) {
      lighten(context.hadoopConfiguration());
    }
    warmup.await();
    SparkSession session = SparkSession.builder().sparkContext(context).getOrCreate();
    // An engine's SQL settings belong to its own sessions, and must not reach the next engine's.
    settings.keySet().stream()
        .filter(key -> System.getProperty(key) == null && session.conf().isModifiable(key))
        .forEach(session.conf()::unset);
    STARTED.set(session);
    return session;
  }

  /**
   * Each job serializes its Hadoop settings several times, and compresses the name of each one's
   * origin by itself. Half of them are the defaults of YARN, which a local Spark never uses.
   */
  private static void lighten(Configuration hadoop) {
    // The class adds those defaults when it is initialised.
    new JobConf(false).clear();
    for (Map.Entry<String, String> setting : hadoop) {
      if (Arrays.equals(hadoop.getPropertySources(setting.getKey()), YARN_DEFAULTS)) {
        hadoop.unset(setting.getKey());
      }
    }
    try {
      ((Map<?, ?>) FieldUtils.readField(hadoop, "updatingResource", true)).clear();
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot reach Hadoop's origins of settings", e);
    }
  }

  private static SparkSession requireMaster(SparkSession running, @Nullable String wanted) {
    String master = running.sparkContext().master();
    if (wanted == null || wanted.equals(master) || (isLocal(wanted) && isLocal(master))) {
      return running;
    }
    throw new MillraceException(
        "Cannot use the Spark master %s, as this process already runs Spark on %s. Use another process for it."
            .formatted(wanted, master));
  }

  private static boolean isLocal(@Nullable String master) {
    return master == null || master.equals("local") || master.startsWith("local[");
  }
}
