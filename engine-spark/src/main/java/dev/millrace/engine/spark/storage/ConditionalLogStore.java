package dev.millrace.engine.spark.storage;

import io.delta.storage.S3SingleDriverLogStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/**
 * Writes Delta's log on S3, asking the store to refuse a version that exists. Delta's own store
 * excludes a second writer only within one JVM.
 */
public final class ConditionalLogStore extends S3SingleDriverLogStore {
  private static final String IF_ABSENT =
      Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE;

  public ConditionalLogStore(Configuration configuration) {
    super(configuration);
  }

  @Override
  public void write(
      Path path, Iterator<String> lines, Boolean overwrite, Configuration configuration)
      throws IOException {
    FileSystem files = path.getFileSystem(configuration);
    if (overwrite || !files.hasPathCapability(path, IF_ABSENT)) {
      super.write(path, lines, overwrite, configuration);
      return;
    }
    // For a store that ignores the condition.
    if (files.exists(path)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    byte[] content = LogLines.bytes(lines);
    FSDataOutputStreamBuilder<?, ?> builder = files.createFile(path);
    try (OutputStream file = builder.must(IF_ABSENT, true).build()) {
      file.write(content);
    }
  }
}
