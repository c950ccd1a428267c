package dev.millrace.engine.spark.scan;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Split;
import dev.millrace.engine.spark.value.BatchRows;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.TaskCompletionListener;
import scala.reflect.ClassTag;

/** The rows of some splits for each task. */
final class SplitRdd extends RDD<InternalRow> {
  private record Task(int index, List<Split> splits) implements Partition {
    @Override
    public int hashCode() {
      return index;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  private final transient List<List<Split>> tasks;
  private final Schema schema;

  SplitRdd(SparkContext context, List<List<Split>> tasks, Schema schema) {
    super(context, asScala(List.<Dependency<?>>of()).toList(), ClassTag.apply(InternalRow.class));
    this.tasks = tasks;
    this.schema = schema;
  }

  @Override
  public Partition[] getPartitions() {
    return IntStream.range(0, tasks.size())
        .mapToObj(index -> new Task(index, tasks.get(index)))
        .toArray(Partition[]::new);
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    BatchReader batches = Split.read(((Task) partition).splits());
    context.addTaskCompletionListener((TaskCompletionListener) finished -> batches.close());
    return new InterruptibleIterator<>(context, asScala(new BatchRows(batches, schema)));
  }
}
