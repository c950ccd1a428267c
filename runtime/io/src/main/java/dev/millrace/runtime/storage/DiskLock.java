package dev.millrace.runtime.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A file lock, which the operating system releases when its process dies. */
final class DiskLock extends ContendedLock {
  // Closing any channel to a file drops all of the process's locks on it. So this process opens a
  // lock file once at a time, and the holder's name is in a file of its own.
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private record Held(Path file, FileChannel channel, @Nullable Object fileKey) {}

  private final Path folder;
  private final Path holderFile;
  private final AtomicReference<@Nullable Held> held = new AtomicReference<>();

  DiskLock(Path folder) {
    this.folder = folder;
    this.holderFile = folder.resolve("writer.txt");
  }

  @Override
  boolean tryAcquire(String writer) throws IOException {
    Files.createDirectories(folder);
    Path file = folder.toRealPath().resolve("writer.lock");
    if (!OPEN.add(file)) {
      return false;
    }
    FileChannel channel = null;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        return false;
      }
      Files.writeString(holderFile, writer);
      held.set(new Held(file, channel, fileKey(file)));
      return true;
    } finally {
      if (held.get() == null) {
        release(file, channel);
      }
    }
  }

  @Override
  String holder() throws IOException {
    String holder = Files.exists(holderFile) ? Files.readString(holderFile) : "";
    return holder.isEmpty() ? "a process that has just started" : holder;
  }

  @Override
  Duration retryInterval() {
    return Duration.ofMillis(100);
  }

  @Override
  public void check() {
    Held lock = held.get();
    if (lock == null) {
      throw lost(folder, "it was released");
    }
    try {
      if (!Objects.equals(lock.fileKey(), fileKey(lock.file()))) {
        throw lost(lock.file(), "the file was replaced");
      }
    } catch (IOException e) {
      throw lost(lock.file(), "the file is gone");
    }
  }

  @Override
  public void close() {
    Held lock = held.getAndSet(null);
    if (lock != null) {
      try {
        release(lock.file(), lock.channel());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static @Nullable Object fileKey(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  private static void release(Path file, @Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      OPEN.remove(file);
    }
  }
}
