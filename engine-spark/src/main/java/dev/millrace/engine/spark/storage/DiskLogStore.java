package dev.millrace.engine.spark.storage;

import io.delta.storage.HadoopFileSystemLogStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes Delta's log on a local disk. Delta's own store looks for the version and then renames, so
 * two processes can both win it. Making a hard link does both in one step.
 */
public final class DiskLogStore extends HadoopFileSystemLogStore {
  public DiskLogStore(Configuration configuration) {
    super(configuration);
  }

  @Override
  public void write(
      org.apache.hadoop.fs.Path path,
      Iterator<String> lines,
      Boolean overwrite,
      Configuration configuration)
      throws IOException {
    Path file = new File(path.toUri().getPath()).toPath();
    Path draft = file.resolveSibling("." + path.getName() + "." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(
          draft, LogLines.bytes(lines), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      if (overwrite) {
        // Hadoop would check the new content against the checksum that it left for the old.
        Files.deleteIfExists(file.resolveSibling("." + path.getName() + ".crc"));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        publish(draft, file);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void publish(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException e) {
      throw e;
    } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
      // On such a disk, only the writer's lock keeps a second writer out.
      Files.move(draft, file);
    }
  }

  @Override
  public Boolean isPartialWriteVisible(
      org.apache.hadoop.fs.Path path, Configuration configuration) {
    return true;
  }
}
