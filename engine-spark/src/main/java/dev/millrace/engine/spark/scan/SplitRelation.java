package dev.millrace.engine.spark.scan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CatalystScan;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/** A source whose own splits are read on the executors. */
final class SplitRelation extends BaseRelation implements CatalystScan {
  private static final long FEWEST_TASK_BYTES = 4L << 20;
  private static final long MOST_TASK_BYTES = 128L << 20;
  // Rows in memory travel inside their task, whose size Spark limits.
  private static final long MOST_TASK_BYTES_IN_MEMORY = 4L << 20;
  private static final long BYTES_TO_OPEN_A_SPLIT = 32L << 10;

  private final Source source;
  private final SparkSession session;
  private final StructType schema;

  SplitRelation(Source source, SparkSession session) {
    this.source = source;
    this.session = session;
    // Columns go by position here, as a result that is held in memory may have one name twice.
    this.schema =
        SparkTypes.toSpark(
            new Schema(
                IntStream.range(0, source.schema().size())
                    .mapToObj(i -> new Field("c" + i, source.schema().type(i)))
                    .toList()));
  }

  @Override
  public SQLContext sqlContext() {
    return session.sqlContext();
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public long sizeInBytes() {
    return source.estimatedBytes();
  }

  @Override
  public boolean needConversion() {
    return false;
  }

  @Override
  // Without conversion, Spark expects its internal rows under this type.
  @SuppressWarnings("unchecked")
  public RDD<Row> buildScan(Seq<Attribute> columns, Seq<Expression> filters) {
    Schema whole = source.schema();
    List<Integer> positions =
        asJava(columns).stream().map(column -> schema.fieldIndex(column.name())).toList();
    List<Term> terms =
        asJava(filters).stream()
            .flatMap(
                filter ->
                    PushedFilters.term(
                        filter, name -> Term.Column.of(whole, schema.fieldIndex(name)))
                        .stream())
            .toList();
    List<Split> splits = source.splits(new ScanRequest(positions, terms));
    return (RDD<Row>)
        (RDD<?>) new SplitRdd(session.sparkContext(), tasks(splits), whole.select(positions));
  }

  /** Puts neighbours together, which keeps the source's order. */
  private List<List<Split>> tasks(List<Split> splits) {
    long total = splits.stream().mapToLong(SplitRelation::cost).sum();
    Source whole = source instanceof KeyedSource keyed ? keyed.source() : source;
    long most = whole instanceof MemorySource ? MOST_TASK_BYTES_IN_MEMORY : MOST_TASK_BYTES;
    int cores = session.sparkContext().defaultParallelism();
    long rounds = total / most / cores + 1;
    long target = Math.max(FEWEST_TASK_BYTES, total / (rounds * cores) + 1);
    List<List<Split>> tasks = new ArrayList<>();
    long before = 0;
    long lastSlot = -1;
    for (Split split : splits) {
      long slot = (before + cost(split) / 2) / target;
      if (slot != lastSlot) {
        tasks.add(new ArrayList<>());
        lastSlot = slot;
      }
      tasks.get(tasks.size() - 1).add(split);
      before += cost(split);
    }
    return tasks;
  }

  private static long cost(Split split) {
    return split.estimatedBytes() + BYTES_TO_OPEN_A_SPLIT;
  }

  @Override
  public String toString() {
    return source.name();
  }
}
