package dev.millrace.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.spi.DataFile;
import java.util.List;
import java.util.UUID;

/**
 * Stands for a set of data files, in any order. It recognises a table's content after the log is
 * cleaned or the table restored.
 */
public record FileDigest(long high, long low) {
  public static final FileDigest EMPTY = new FileDigest(0, 0);

  public static FileDigest of(List<DataFile> files) {
    return EMPTY.toggle(files);
  }

  public static FileDigest parse(String text) {
    UUID bits = UUID.fromString(text);
    return new FileDigest(bits.getMostSignificantBits(), bits.getLeastSignificantBits());
  }

  /** The digest after these files are added, or taken away. */
  public FileDigest toggle(List<DataFile> files) {
    long newHigh = high;
    long newLow = low;
    for (DataFile file : files) {
      UUID hash = UUID.nameUUIDFromBytes(file.identity().getBytes(UTF_8));
      newHigh ^= hash.getMostSignificantBits();
      newLow ^= hash.getLeastSignificantBits();
    }
    return new FileDigest(newHigh, newLow);
  }

  @Override
  public String toString() {
    return new UUID(high, low).toString();
  }
}
