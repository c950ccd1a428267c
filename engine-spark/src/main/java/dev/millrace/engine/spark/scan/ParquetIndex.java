package dev.millrace.engine.spark.scan;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ParquetFiles;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.engine.spark.value.SparkValues;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedPredicate;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * An exact list of files for Spark's own Parquet reader, which skips partitions by their values.
 */
public final class ParquetIndex implements FileIndex {
  /** A file, with Spark's internal values of its partition columns. */
  public record Entry(Path path, long size, InternalRow partition) {}

  // Whatever the session says, a file that cannot be read must not pass for an empty one.
  private static final Map<String, String> STRICT =
      Map.of("ignoreMissingFiles", "false", "ignoreCorruptFiles", "false");

  private final StructType partitionSchema;
  private final List<Entry> files;

  public ParquetIndex(StructType partitionSchema, List<Entry> files) {
    this.partitionSchema = partitionSchema;
    this.files = List.copyOf(files);
  }

  static ParquetIndex of(ParquetFiles source, Schema schema) {
    Schema partitions =
        schema.select(source.partitionColumns().stream().map(schema::indexOf).toList());
    return new ParquetIndex(
        SparkTypes.toSpark(partitions),
        source.files().stream()
            .map(
                file ->
                    new Entry(
                        new Path(file.location()),
                        file.size(),
                        SparkValues.toRow(file.partitionValues(), partitions.fields())))
            .toList());
  }

  /** The files' rows, with the columns of {@code schema}, which has the partition columns too. */
  public Dataset<Row> read(StructType schema, SparkSession session) {
    return session.baseRelationToDataFrame(
        new HadoopFsRelation(
            this,
            partitionSchema,
            schema,
            Option.empty(),
            new ExactParquetFormat(),
            scala.collection.immutable.Map.from(asScala(STRICT)),
            session));
  }

  @Override
  public Seq<PartitionDirectory> listFiles(
      Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
    List<BasePredicate> conditions =
        asJava(partitionFilters).stream().map(this::predicate).toList();
    return asScala(
            files.stream()
                .filter(
                    file ->
                        conditions.stream().allMatch(condition -> condition.eval(file.partition())))
                .map(
                    file ->
                        PartitionDirectory.apply(
                            file.partition(),
                            new FileStatus[] {
                              new FileStatus(file.size(), false, 0, 0, 0, file.path())
                            }))
                .toList())
        .toList();
  }

  private BasePredicate predicate(Expression filter) {
    BasePredicate predicate = new InterpretedPredicate(bind(filter));
    predicate.initialize(0);
    return predicate;
  }

  private Expression bind(Expression expression) {
    if (expression instanceof Attribute column) {
      int position =
          IntStream.range(0, partitionSchema.length())
              .filter(i -> partitionSchema.apply(i).name().equalsIgnoreCase(column.name()))
              .findFirst()
              .orElseThrow();
      return new BoundReference(position, column.dataType(), true);
    }
    return expression.mapChildren(this::bind);
  }

  @Override
  public Seq<Path> rootPaths() {
    return asScala(files.stream().limit(1).map(file -> file.path().getParent()).toList()).toList();
  }

  @Override
  public String[] inputFiles() {
    return files.stream().map(file -> file.path().toUri().toString()).toArray(String[]::new);
  }

  @Override
  public void refresh() {}

  @Override
  public long sizeInBytes() {
    return files.stream().mapToLong(Entry::size).sum();
  }

  @Override
  public StructType partitionSchema() {
    return partitionSchema;
  }
}
