package dev.millrace.engine.spark.delta;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.delta.internals.FileWrite;
import dev.millrace.engine.spark.delta.internals.Layout;
import dev.millrace.engine.spark.delta.internals.TableSnapshot;
import dev.millrace.engine.spark.scan.ParquetIndex;
import dev.millrace.engine.spark.value.SparkTypes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Files in a table's folder that its log does not have yet. */
record StagedFiles(
    DeltaMaterializer materializer,
    WriteTarget target,
    TableFolder folder,
    Layout written,
    Schema schema,
    List<DataFile> files,
    @Nullable String layout)
    implements StagedWrite {

  static StagedFiles write(
      DeltaMaterializer materializer,
      TableSnapshot table,
      Schema schema,
      WriteTarget target,
      Dataset<Row> rows)
      throws IOException {
    FileWrite write = TableLayout.prepare(table, schema, target);
    TableRules.requireClustering(table, write.layout(), target);
    Dataset<Row> guarded = TableRules.guard(rows, write.layout(), target.table());
    TableFolder folder = new TableFolder(table.folder(), table.fileSystem());
    folder.claim();
    List<DataFile> files;
    try {
      files = write.write(guarded);
    } catch (Exception e) {
      try {
        folder.discard(write.written());
      } catch (IOException leftBehind) {
        e.addSuppressed(leftBehind);
      }
      throw e;
    }
    // Delta leaves the file of a task that had no rows out of its answer, and on the disk.
    Set<String> withRows = files.stream().map(DataFile::path).collect(Collectors.toSet());
    folder.delete(
        write.written().stream().filter(file -> !withRows.contains(file.path())).toList());
    return new StagedFiles(
        materializer,
        target,
        folder,
        write.layout(),
        schema,
        files,
        table.changeTo(write.layout()));
  }

  @Override
  public Plan rows() {
    return materializer.on(target.table(), () -> new Plan.Held(read(), schema));
  }

  private Dataset<Row> read() {
    StructType physical = SparkTypes.toSpark(SparkTypes.fromSpark(written.physicalSchema()));
    StructType partitions =
        new StructType(
            written.partitionBy().stream()
                .map(name -> physical.apply(written.schema().fieldIndex(name)))
                .toArray(StructField[]::new));
    List<ParquetIndex.Entry> entries =
        files.stream()
            .map(
                file ->
                    new ParquetIndex.Entry(
                        folder.path(file), file.size(), values(file, partitions)))
            .toList();
    Dataset<Row> rows = new ParquetIndex(partitions, entries).read(physical, SparkSession.active());
    if (!written.isMapped()) {
      return rows;
    }
    StructType logical = SparkTypes.toSpark(schema);
    return rows.select(
        IntStream.range(0, logical.length())
            .mapToObj(
                i ->
                    StorableRows.column(physical.apply(i).name())
                        .cast(logical.apply(i).dataType())
                        .as(logical.apply(i).name()))
            .toArray(Column[]::new));
  }

  private static InternalRow values(DataFile file, StructType partitions) {
    return new GenericInternalRow(
        Arrays.stream(partitions.fields())
            .map(
                column ->
                    new Cast(
                            Literal.create(
                                file.partitionValues().get(column.name()), DataTypes.StringType),
                            column.dataType(),
                            Option.apply("UTC"))
                        .eval(null))
            .toArray());
  }

  @Override
  public void discard() {
    materializer.on(
        target.table(),
        () -> {
          folder.discard(files);
          return files;
        });
  }
}
