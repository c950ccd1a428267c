package dev.millrace.engine.spark.delta;

import dev.millrace.api.spi.DataFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A table's folder, as far as staging changes it. */
final class TableFolder {
  private final Path root;
  private final Path log;
  private final FileSystem files;

  TableFolder(Path root, FileSystem files) {
    this.root = root;
    this.log = new Path(root, "_delta_log");
    this.files = files;
  }

  Path path(DataFile file) {
    return new Path(root, new Path(URI.create(file.path())));
  }

  /**
   * The log's folder comes first, so that what a killed first write leaves is known as a table's.
   */
  void claim() throws IOException {
    if (!files.mkdirs(log)) {
      throw new IOException(
          "its folder cannot be made. Check that the warehouse is writable and the disk has room.");
    }
  }

  void delete(List<DataFile> staged) throws IOException {
    for (DataFile file : staged) {
      files.delete(path(file), false);
    }
  }

  /** Deletes the files and the folders that this leaves empty. */
  void discard(List<DataFile> staged) throws IOException {
    delete(staged);
    for (DataFile file : staged) {
      Path folder = path(file).getParent();
      while (folder.depth() > root.depth() && children(folder) == 0) {
        files.delete(folder, false);
        folder = folder.getParent();
      }
    }
    if (children(root) == 1 && children(log) == 0) {
      files.delete(log, false);
      files.delete(root, false);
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
