package dev.millrace.engine.spark.storage;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * The local disk for the embedded Spark. Hadoop's own class starts a {@code chmod} process for each
 * file and folder, puts a checksum file beside each file, and leaves a closed file in the cache,
 * where a power cut would take it from under its commit.
 */
public final class DiskFileSystem extends LocalFileSystem {
  public DiskFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    protected OutputStream createOutputStreamWithMode(
        Path file, boolean append, @Nullable FsPermission permission) throws IOException {
      return new SyncedOutput(pathToFile(file), append);
    }

    /** The process's umask decides, as it does for any program's files. */
    @Override
    public void setPermission(Path file, FsPermission permission) {}
  }

  private static final class SyncedOutput extends FileOutputStream {
    SyncedOutput(File file, boolean append) throws IOException {
      super(file, append);
    }

    /**
     * Parquet leaves a file open after a failed write, and a full disk would not get its space
     * back.
     */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        super.close();
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      try {
        if (getFD().valid()) {
          getFD().sync();
        }
      } finally {
        super.close();
      }
    }
  }
}
