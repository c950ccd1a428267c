package dev.millrace.engine.spark.delta;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.actions.AddFile;

/** A table's folder, as far as staging changes it. */
final class TableFolder {
  private final DeltaLog log;
  private final FileSystem files;

  TableFolder(DeltaLog log) throws IOException {
    this.log = log;
    this.files = log.dataPath().getFileSystem(log.newDeltaHadoopConf());
  }

  /**
   * The log's folder comes first, so that what a killed first write leaves is known as a table's.
   */
  void claim() throws IOException {
    if (!files.mkdirs(log.logPath())) {
      throw new IOException(
          "its folder cannot be made. Check that the warehouse is writable and the disk has room.");
    }
  }

  void delete(List<AddFile> staged) throws IOException {
    for (AddFile file : staged) {
      files.delete(file.absolutePath(log), false);
    }
  }

  /** Deletes the files and the folders that this leaves empty. */
  void discard(List<AddFile> staged) throws IOException {
    delete(staged);
    for (AddFile file : staged) {
      Path folder = file.absolutePath(log).getParent();
      while (folder.depth() > log.dataPath().depth() && children(folder) == 0) {
        files.delete(folder, false);
        folder = folder.getParent();
      }
    }
    if (children(log.dataPath()) == 1 && children(log.logPath()) == 0) {
      files.delete(log.logPath(), false);
      files.delete(log.dataPath(), false);
    }
  }

  private int children(Path folder) throws IOException {
    try {
      return files.listStatus(folder).length;
    } catch (FileNotFoundException e) {
      return -1;
    }
  }
}
