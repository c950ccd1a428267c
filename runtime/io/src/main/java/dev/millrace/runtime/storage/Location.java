package dev.millrace.runtime.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder on a local disk or any Hadoop file system. Locations are values, and can be sent
 * to executors. Local ones load no Hadoop class.
 *
 * <p>A failure is an {@link IOException}; a missing file is a {@link NoSuchFileException}.
 */
public interface Location extends Serializable {
  /** A file or folder as listed. The tag is the store's ETag, where it has one. */
  record Entry(
      Location location, boolean isFolder, long size, long modified, @Nullable String tag) {}

  /** Writes a file's bytes, and leaves the stream open. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  static Location of(Path path) {
    return new LocalLocation(path.toAbsolutePath().normalize().toString());
  }

  /**
   * A local path, relative to {@code base}, or a URL such as {@code s3a://bucket/key} that is
   * reached with the Hadoop settings.
   */
  static Location parse(String text, Path base, Map<String, String> fileSystemSettings) {
    return Urls.isUrl(text) ? Urls.parse(text, fileSystemSettings) : of(base.resolve(text));
  }

  URI uri();

  /** Present for the local disk. */
  Optional<Path> localPath();

  /** The last part of the path. */
  String name();

  Location parent();

  /** A path below this one, taken as it is written. */
  Location resolve(String relative);

  /** An absolute URL, reached with this location's settings. */
  Location at(URI uri);

  /** The Hadoop settings with which this location is reached. They may hold secrets. */
  Map<String, String> fileSystemSettings();

  Optional<Entry> stat() throws IOException;

  /** A folder's children by name, or none when it does not exist. */
  List<Entry> list() throws IOException;

  /** For reading. */
  SeekableByteChannel open() throws IOException;

  byte[] readAllBytes() throws IOException;

  /**
   * Makes or replaces the file, and its folders. Readers see the old content or all of the new,
   * which is on the disk when this returns.
   */
  default void write(byte[] content) throws IOException {
    write(out -> out.write(content));
  }

  /**
   * As {@link #write(byte[])}, for any size. If {@code content} fails, the file stays as it was.
   */
  void write(Content content) throws IOException;

  /** Deletes what writers of this file left beside it when they were killed. */
  default void deleteDrafts() throws IOException {
    Drafts.deleteAll(this);
  }

  /** Whether this is the folder or lies below it, also by way of symbolic links. */
  boolean isWithin(Location folder) throws IOException;

  /**
   * Moves a folder, if it exists, to a place on the same file system. Where that is not one step,
   * calling it again finishes a move that was cut short.
   */
  void moveTo(Location target) throws IOException;

  /** Deletes a file, or a folder with all that it holds, if it exists. */
  void delete() throws IOException;
}
