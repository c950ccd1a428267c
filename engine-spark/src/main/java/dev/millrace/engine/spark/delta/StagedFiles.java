package dev.millrace.engine.spark.delta;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.scan.ParquetIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Files in a table's folder that its log does not have yet. */
final class StagedFiles implements StagedWrite {
  private final DeltaMaterializer materializer;
  private final Transaction transaction;
  private final Schema schema;
  private final WriteTarget target;
  private final List<AddFile> files;

  private StagedFiles(
      DeltaMaterializer materializer,
      Transaction transaction,
      Schema schema,
      WriteTarget target,
      List<AddFile> files) {
    this.materializer = materializer;
    this.transaction = transaction;
    this.schema = schema;
    this.target = target;
    this.files = files;
  }

  static StagedFiles write(
      DeltaMaterializer materializer,
      Transaction transaction,
      Schema schema,
      WriteTarget target,
      Dataset<Row> rows)
      throws IOException {
    TableLayout.apply(transaction, schema, target);
    TableFolder folder = new TableFolder(transaction.deltaLog());
    folder.claim();
    List<AddFile> files;
    try {
      files = asJava(transaction.writeFiles(rows)).stream().map(AddFile.class::cast).toList();
    } catch (Exception e) {
      try {
        folder.discard(transaction.writtenFiles());
      } catch (IOException leftBehind) {
        e.addSuppressed(leftBehind);
      }
      throw e;
    }
    // Delta leaves the file of a task that had no rows out of its answer, and on the disk.
    Set<String> withRows = files.stream().map(AddFile::path).collect(Collectors.toSet());
    folder.delete(
        transaction.writtenFiles().stream()
            .filter(file -> !withRows.contains(file.path()))
            .toList());
    return new StagedFiles(materializer, transaction, schema, target, files);
  }

  private static long rowCount(AddFile file) {
    return (Long) file.numLogicalRecords().get();
  }

  @Override
  public List<DataFile> files() {
    return files.stream()
        .map(
            file ->
                new DataFile(
                    file.path(),
                    file.size(),
                    file.modificationTime(),
                    new HashMap<>(asJava(file.partitionValues())),
                    rowCount(file),
                    file.stats(),
                    null))
        .toList();
  }

  @Override
  public Plan rows() {
    return materializer.on(
        target.table(),
        () -> {
          DeltaLog log = transaction.deltaLog();
          Metadata table = transaction.metadata();
          List<ParquetIndex.Entry> entries =
              files.stream()
                  .map(
                      file ->
                          new ParquetIndex.Entry(
                              file.absolutePath(log), file.size(), partition(file, table)))
                  .toList();
          Dataset<Row> rows =
              new ParquetIndex(table.partitionSchema(), entries)
                  .read(
                      table.schema(),
                      log.fileFormat(transaction.protocol(), table),
                      SparkSession.active());
          return new Plan.Held(rows, schema);
        });
  }

  private static InternalRow partition(AddFile file, Metadata table) {
    return new GenericInternalRow(
        Arrays.stream(table.physicalPartitionSchema().fields())
            .map(
                column ->
                    new Cast(
                            Literal.create(
                                file.partitionValues().apply(column.name()), DataTypes.StringType),
                            column.dataType(),
                            Option.apply("UTC"))
                        .eval(null))
            .toArray());
  }

  @Override
  public @Nullable String layout() {
    try {
      return new Layout(transaction.metadata(), transaction.protocol())
          .jsonUnlessOf(transaction.snapshot());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long commit(List<DataFile> remove, Map<String, String> properties) {
    return materializer.on(
        target.table(),
        () -> transaction.write(files, remove, properties, target.replacesSchema()));
  }

  @Override
  public void discard() {
    materializer.on(
        target.table(),
        () -> {
          new TableFolder(transaction.deltaLog()).discard(files);
          return files;
        });
  }
}
