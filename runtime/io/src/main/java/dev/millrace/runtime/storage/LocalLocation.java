package dev.millrace.runtime.storage;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A location on the local disk. */
record LocalLocation(String absolutePath) implements Location {
  private Path path() {
    return Path.of(absolutePath);
  }

  @Override
  public URI uri() {
    return path().toUri();
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.of(path());
  }

  @Override
  public String name() {
    return Objects.toString(path().getFileName(), "");
  }

  @Override
  public Location parent() {
    return resolve("..");
  }

  @Override
  public Location resolve(String relative) {
    return Location.of(path().resolve(relative));
  }

  @Override
  public Location at(URI uri) {
    return Urls.locate(uri, Map.of());
  }

  @Override
  public Map<String, String> fileSystemSettings() {
    return Map.of();
  }

  @Override
  public Optional<Entry> stat() throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path(), BasicFileAttributes.class);
      return Optional.of(
          new Entry(
              this, file.isDirectory(), file.size(), file.lastModifiedTime().toMillis(), null));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<Entry> list() throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Path child : children(path())) {
      Location.of(child).stat().ifPresent(entries::add);
    }
    return entries;
  }

  @Override
  public SeekableByteChannel open() throws IOException {
    return FileChannel.open(path());
  }

  @Override
  public byte[] readAllBytes() throws IOException {
    return Files.readAllBytes(path());
  }

  @Override
  public void write(Content content) throws IOException {
    Path draft = path().resolveSibling(Drafts.nameFor(this));
    Files.createDirectories(requireNonNull(draft.getParent()));
    try {
      try (FileOutputStream file = new FileOutputStream(Files.createFile(draft).toFile())) {
        keepPermissions(draft);
        OutputStream out = new BufferedOutputStream(file, 1 << 16);
        content.writeTo(out);
        out.flush();
        file.getFD().sync();
      }
      Files.move(draft, path(), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void keepPermissions(Path draft) throws IOException {
    if (Files.exists(path())
        && draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(path()));
    }
  }

  @Override
  public boolean isWithin(Location folder) throws IOException {
    return folder instanceof LocalLocation local
        && RealPaths.below(local.path(), path()).findAny().isPresent();
  }

  @Override
  public void moveTo(Location target) throws IOException {
    if (Files.exists(path(), LinkOption.NOFOLLOW_LINKS)) {
      Path to = target.localPath().orElseThrow();
      Files.createDirectories(requireNonNull(to.getParent()));
      Files.move(path(), to, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void delete() throws IOException {
    if (Files.isDirectory(path(), LinkOption.NOFOLLOW_LINKS)) {
      for (Path child : children(path())) {
        Location.of(child).delete();
      }
    }
    Files.deleteIfExists(path());
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  @Override
  public String toString() {
    return absolutePath;
  }
}
