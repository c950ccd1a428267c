package dev.millrace.engine.spark.session;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.spark.delta.internals.DeltaSessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer$;
import org.apache.spark.sql.catalyst.optimizer.Optimizer;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;
import org.slf4j.LoggerFactory;

/**
 * Initialises what the first query needs while Spark, which uses one core for that, is starting.
 *
 * <p>Two threads that initialise classes which refer to each other can deadlock. So each thread
 * here keeps to its own libraries, and Spark SQL's classes are the one thread's alone until {@link
 * #await} returns.
 */
public final class Warmup {
  private final Thread sql;

  private Warmup(Thread sql) {
    this.sql = sql;
  }

  static Warmup begin() {
    // What the threads share is initialised first.
    requireNonNull(org.apache.spark.internal.config.package$.MODULE$);
    requireNonNull(org.apache.spark.util.Utils$.MODULE$);
    new Configuration(false).clear();
    start(Warmup::libraries);
    return new Warmup(start(Warmup::sql));
  }

  /**
   * Delta derives its log's schema by reflection, which can be done while files are written. It is
   * what a second transform's commit would do beside the first one's write.
   */
  public static void beforeCommits() {
    start(DeltaSessions::warmUpCommits);
  }

  void await() throws InterruptedException {
    sql.join();
  }

  private static Thread start(Callable<?> work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.call();
              } catch (Exception | LinkageError e) {
                LoggerFactory.getLogger(Warmup.class)
                    .debug("Gave up warming; real work will meet the cause", e);
              }
            },
            "millrace-warmup");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private static Object sql() {
    Analyzer analyzer = SimpleAnalyzer$.MODULE$;
    return List.of(
        FunctionRegistry.builtin(),
        new Optimizer(analyzer.catalogManager()) {}.execute(analyzer.execute(new OneRowRelation())),
        DeltaSessions.warmUpReading());
  }

  private static Object libraries() throws CompileException, IOException {
    Object types = scala.reflect.runtime.package$.MODULE$.universe();
    new ClassBodyEvaluator()
        .cook(
            "long sum(java.util.List all) { long sum = 0; for (int i = 0; i < all.size(); i++) sum += i; return sum; }");
    return List.of(types, parquet());
  }

  private static Object parquet() throws IOException {
    Path file = Files.createTempFile("millrace-warmup", ".parquet");
    try {
      MessageType schema =
          MessageTypeParser.parseMessageType(
              "message row { optional int64 id; optional binary name (STRING); }");
      try (ParquetWriter<Group> writer =
          ExampleParquetWriter.builder(new LocalOutputFile(file))
              .withConf(new Configuration(false))
              .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
              .withType(schema)
              .withCompressionCodec(CompressionCodecName.SNAPPY)
              .build()) {
        writer.write(new SimpleGroup(schema).append("id", 1L).append("name", "a"));
      }
      try (ParquetFileReader reader =
          ParquetFileReader.open(
              new LocalInputFile(file),
              HadoopReadOptions.builder(new Configuration(false)).build())) {
        return reader.getFooter();
      }
    } finally {
      Files.delete(file);
    }
  }
}
