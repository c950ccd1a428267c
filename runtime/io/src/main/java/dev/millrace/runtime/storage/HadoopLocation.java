package dev.millrace.runtime.storage;

import dev.millrace.api.MillraceException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.jspecify.annotations.Nullable;

/** A location on HDFS, S3 or any other file system that Hadoop has a connector for. */
record HadoopLocation(URI uri, Map<String, String> fileSystemSettings) implements Location {
  private static final String IF_ABSENT =
      Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE;

  HadoopLocation {
    fileSystemSettings = Map.copyOf(fileSystemSettings);
  }

  /** The path is not encoded. */
  static Location of(
      String scheme, @Nullable String authority, String path, Map<String, String> settings) {
    URI resolved = new Path(scheme, authority, path.isEmpty() ? "/" : path).toUri();
    // Resolving ".." leaves a slash at the end, which a second pass takes off.
    return new HadoopLocation(new Path(scheme, authority, resolved.getPath()).toUri(), settings);
  }

  private Path path() {
    return new Path(uri);
  }

  private FileSystem files() throws IOException {
    try {
      return path().getFileSystem(HadoopAccess.shared(this));
    } catch (UnsupportedFileSystemException e) {
      throw noConnector(e);
    } catch (RuntimeException e) {
      throw e.getCause() instanceof ClassNotFoundException ? noConnector(e) : e;
    }
  }

  private MillraceException noConnector(Exception cause) {
    return new MillraceException(
        "Cannot reach %s: no Hadoop connector for '%s' is on the class path. For S3, write s3a:// and add hadoop-aws."
            .formatted(this, uri.getScheme()),
        cause);
  }

  @Override
  public Optional<java.nio.file.Path> localPath() {
    return Optional.empty();
  }

  @Override
  public String name() {
    return path().getName();
  }

  @Override
  public Location parent() {
    return path().isRoot() ? this : resolve("..");
  }

  @Override
  public Location resolve(String relative) {
    return of(
        uri.getScheme(), uri.getAuthority(), uri.getPath() + "/" + relative, fileSystemSettings);
  }

  @Override
  public Location at(URI other) {
    return Urls.locate(other, fileSystemSettings);
  }

  @Override
  public Optional<Entry> stat() throws IOException {
    try {
      return Optional.of(entry(this, files().getFileStatus(path())));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<Entry> list() throws IOException {
    try {
      return Arrays.stream(files().listStatus(path()))
          .sorted(Comparator.comparing(file -> file.getPath().getName()))
          .map(file -> entry(resolve(file.getPath().getName()), file))
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  private static Entry entry(Location location, FileStatus file) {
    String tag = file instanceof EtagSource tagged ? tagged.getEtag() : null;
    return new Entry(location, file.isDirectory(), file.getLen(), file.getModificationTime(), tag);
  }

  @Override
  public SeekableByteChannel open() throws IOException {
    try {
      FileSystem files = files();
      long size = files.getFileStatus(path()).getLen();
      return new HadoopChannel(files.open(path()), size);
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(toString());
    }
  }

  @Override
  public byte[] readAllBytes() throws IOException {
    try (InputStream content = files().open(path())) {
      return content.readAllBytes();
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(toString());
    }
  }

  @Override
  public void write(Content content) throws IOException {
    FileSystem files = files();
    // A store whose uploads can be aborted shows an object only once it is whole.
    if (files.hasPathCapability(path(), CommonPathCapabilities.ABORTABLE_STREAM)) {
      try (FSDataOutputStream upload = files.create(path(), true)) {
        try {
          content.writeTo(upload);
        } catch (IOException | RuntimeException | Error e) {
          upload.abort();
          throw e;
        }
      }
      return;
    }
    Path draft = HadoopAccess.path(parent().resolve(Drafts.nameFor(this)));
    try {
      try (FSDataOutputStream out = files.create(draft, false)) {
        content.writeTo(out);
      }
      FileContext.getFileContext(uri, HadoopAccess.shared(this))
          .rename(draft, path(), Options.Rename.OVERWRITE);
    } finally {
      files.delete(draft, false);
    }
  }

  /**
   * Makes the file unless it exists, in one step where the store has such a step. The content must
   * be unique to the caller.
   */
  boolean create(byte[] content) throws IOException {
    FileSystem files = files();
    try {
      FSDataOutputStreamBuilder<?, ?> file = files.createFile(path()).create().recursive();
      if (files.hasPathCapability(path(), IF_ABSENT)) {
        file.must(IF_ABSENT, true);
      }
      put(file.overwrite(false).build(), content);
      return true;
    } catch (IOException e) {
      if (stat().isEmpty()) {
        throw e;
      }
      // A request that is sent again after a lost answer finds its own file.
      return Arrays.equals(readAllBytes(), content);
    }
  }

  private static void put(FSDataOutputStream file, byte[] content) throws IOException {
    try (file) {
      file.write(content);
    }
  }

  @Override
  public void moveTo(Location target) throws IOException {
    for (Entry child : list()) {
      Location moved = target.resolve(child.location().name());
      if (child.isFolder()) {
        child.location().moveTo(moved);
      } else {
        // An object store renames by a copy and a deletion, so a copy may be there already.
        moved.delete();
        files().mkdirs(HadoopAccess.path(target));
        if (!files().rename(HadoopAccess.path(child.location()), HadoopAccess.path(moved))) {
          throw new IOException("cannot move " + child.location() + " to " + moved);
        }
      }
    }
    delete();
  }

  @Override
  public boolean isWithin(Location folder) {
    return (this + "/").startsWith(folder.toString().replaceFirst("/*$", "/"));
  }

  @Override
  public void delete() throws IOException {
    files().delete(path(), true);
  }

  /** Without the settings, which may hold secrets. */
  @Override
  public String toString() {
    return path().toString();
  }
}
