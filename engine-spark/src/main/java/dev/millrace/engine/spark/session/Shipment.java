package dev.millrace.engine.spark.session;

import dev.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;

/** Sends executors the user's classes, and whatever else of this process's class path they lack. */
final class Shipment {
  private static final Map<SparkContext, Shipment> BY_CONTEXT = new WeakHashMap<>();

  private final Path folder =
      Utils.createTempDir(System.getProperty("java.io.tmpdir"), "millrace-jars").toPath();
  private final Map<String, Long> sentChecksums = new HashMap<>();
  private int jars;

  static synchronized void send(List<Path> userClassPath, SparkContext context) {
    try {
      Shipment shipment = BY_CONTEXT.get(context);
      if (shipment == null) {
        shipment = new Shipment();
        if (!context.isLocal() && !isSubmitted(context)) {
          shipment.sendRuntime(context);
        }
        BY_CONTEXT.put(context, shipment);
      }
      shipment.sendUserCode(userClassPath, context);
    } catch (IOException e) {
      throw new MillraceException(
          "Cannot send the pipeline's classes to Spark's executors: " + e, e);
    }
  }

  /** Then the application's jar has been sent, and the class path is Spark's own. */
  private static boolean isSubmitted(SparkContext context) {
    return context.getConf().contains("spark.app.submitTime");
  }

  private void sendRuntime(SparkContext context) throws IOException {
    ClassPathEntry own = ClassPathEntry.holding(Shipment.class);
    add(own, context);
    Map<String, List<ClassPathEntry>> bySample = new LinkedHashMap<>();
    for (ClassPathEntry entry : ClassPathEntry.ofThisProcess()) {
      if (!entry.equals(own)) {
        entry
            .sampleClass()
            .ifPresent(
                sample -> bySample.computeIfAbsent(sample, key -> new ArrayList<>()).add(entry));
      }
    }
    List<String> lacking =
        JavaSparkContext.fromSparkContext(context)
            .parallelize(new ArrayList<>(bySample.keySet()), 1)
            .filter(new IsLacking())
            .collect();
    for (String sample : lacking) {
      for (ClassPathEntry entry : bySample.getOrDefault(sample, List.of())) {
        add(entry, context);
      }
    }
  }

  /** A class of its own, as a lambda would bring along classes that executors may not have yet. */
  private static final class IsLacking
      implements org.apache.spark.api.java.function.Function<String, Boolean> {
    @Override
    public Boolean call(String classFile) {
      return Thread.currentThread().getContextClassLoader().getResource(classFile) == null;
    }
  }

  private void sendUserCode(List<Path> classPath, SparkContext context) throws IOException {
    Map<String, Long> checksums = new HashMap<>();
    List<ClassPathEntry> fresh = new ArrayList<>();
    for (ClassPathEntry entry : ClassPathEntry.existing(classPath)) {
      if (isSubmitted(context) && entry.equals(ClassPathEntry.holding(Shipment.class))) {
        continue;
      }
      Map<String, Long> files = entry.checksums();
      files.forEach(checksums::putIfAbsent);
      if (!sentChecksums.keySet().containsAll(files.keySet())) {
        fresh.add(entry);
      }
    }
    checksums.forEach(
        (name, checksum) -> {
          if (!name.startsWith("META-INF/")
              && !name.equals("module-info.class")
              && !sentChecksums.getOrDefault(name, checksum).equals(checksum)) {
            throw new MillraceException(
                "%s has changed, but Spark's executors keep the code that they were sent first. Run the pipeline in a new Spark application."
                    .formatted(name));
          }
        });
    for (ClassPathEntry entry : fresh) {
      add(entry, context);
    }
    sentChecksums.putAll(checksums);
  }

  /** Spark tells jars apart by their file names, so each gets a number. */
  private void add(ClassPathEntry entry, SparkContext context) throws IOException {
    Path jar = folder.resolve("millrace-%s.jar".formatted(jars++));
    entry.copyAsJar(jar);
    context.addJar(jar.toUri().toString());
  }
}
