package dev.millrace.engine.spark.delta.internals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.FileAction;
import org.apache.spark.sql.delta.files.DelayedCommitProtocol;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/**
 * Names and describes a stage's files, and keeps track of them so that a failed stage can be
 * deleted. Each task works on a copy.
 */
final class StageCommitter extends DelayedCommitProtocol {
  private static final int LONGEST_FOLDER_NAME = 200;

  private final String table;
  private final int describedColumns;
  private final transient List<AddFile> written = new CopyOnWriteArrayList<>();
  private String partition = "";

  StageCommitter(String table, int describedColumns) {
    super("delta", table, Option.empty(), Option.empty());
    this.table = table;
    this.describedColumns = describedColumns;
  }

  List<AddFile> writtenFiles() {
    return List.copyOf(written);
  }

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Option<String> folder, String extension) {
    partition = folder.getOrElse(() -> "");
    return super.newTaskTempFile(task, folder.map(StageCommitter::portable), extension);
  }

  @Override
  public scala.collection.immutable.Map<String, String> parsePartitions(
      String folder, TaskAttemptContext task) {
    return super.parsePartitions(partition, task);
  }

  /**
   * Readers take partition values from the log, so a folder's name is free to be short and in
   * ASCII, which every disk takes under every locale.
   */
  private static String portable(String folders) {
    StringJoiner path = new StringJoiner("/");
    for (String folder : folders.split("/", -1)) {
      StringBuilder name = new StringBuilder();
      for (byte unit : folder.getBytes(UTF_8)) {
        name.append(
            unit >= 0
                ? String.valueOf((char) unit)
                : "%" + HexFormat.of().withUpperCase().toHexDigits(unit));
      }
      path.add(name.substring(0, Math.min(name.length(), LONGEST_FOLDER_NAME)));
    }
    return path.toString();
  }

  @Override
  public FileAction buildActionFromAddedFile(
      Tuple2<scala.collection.immutable.Map<String, String>, String> added,
      FileStatus file,
      TaskAttemptContext task) {
    try (ParquetFileReader written =
        ParquetFileReader.open(
            HadoopInputFile.fromStatus(file, task.getConfiguration()),
            HadoopReadOptions.builder(task.getConfiguration()).build())) {
      return new AddFile(
          added._2(),
          added._1(),
          file.getLen(),
          file.getModificationTime(),
          true,
          FooterStatistics.of(written.getFooter(), describedColumns),
          null,
          null,
          Option.empty(),
          Option.empty(),
          Option.empty(),
          Option.empty(),
          Option.empty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void onTaskCommit(FileCommitProtocol.TaskCommitMessage message) {
    for (Object action : asJava((Seq<?>) message.obj())) {
      if (action instanceof AddFile file) {
        written.add(file);
      }
    }
  }

  @Override
  public void abortTask(TaskAttemptContext task) {
    try {
      for (Tuple2<?, String> added : asJava(addedFiles())) {
        Path file = new Path(new Path(table), new Path(URI.create(added._2())));
        file.getFileSystem(task.getConfiguration()).delete(file, false);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
