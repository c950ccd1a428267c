package dev.millrace.runtime.delta;

import io.delta.storage.LocalLogStore;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * How the Delta libraries, which make it by name, read a log on a local disk. Their own store asks
 * the disk about every file of the log, even to list only those after the last checkpoint.
 */
public final class DiskLogStore extends LocalLogStore {
  public DiskLogStore(Configuration configuration) {
    super(configuration);
  }

  @Override
  public Iterator<FileStatus> listFrom(Path first, Configuration configuration) throws IOException {
    Path folder = first.getFileSystem(configuration).makeQualified(first.getParent());
    File directory = new File(folder.toUri().getPath());
    String firstName = first.getName();
    File[] files = directory.listFiles((parent, name) -> name.compareTo(firstName) >= 0);
    if (files == null) {
      throw new FileNotFoundException("No such folder: " + folder);
    }
    return Arrays.stream(files)
        .sorted()
        .map(
            file ->
                new FileStatus(
                    file.length(),
                    file.isDirectory(),
                    1,
                    0,
                    file.lastModified(),
                    new Path(folder, file.getName())))
        .iterator();
  }
}
