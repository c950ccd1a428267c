package dev.millrace.runtime.store;

import java.io.IOException;
import java.util.List;

/**
 * What a file that was read is known by.
 *
 * @param stamp saves hashing the file again while it stays the same. Empty where {@code modified}
 *     has to do
 * @param batch counts the builds that found new files, up to the one that found this
 * @param expired whether a later build went on although the file was gone
 */
public record FileMark(String hash, String stamp, long modified, int batch, boolean expired) {
  public FileMark asExpired() {
    return new FileMark(hash, stamp, modified, batch, true);
  }

  List<Object> toJson() {
    return List.of(hash, stamp, modified, batch, expired);
  }

  static FileMark fromJson(List<?> fields) throws IOException {
    if (fields.size() == 5
        && fields.get(0) instanceof String hash
        && fields.get(1) instanceof String stamp
        && fields.get(2) instanceof Long modified
        && fields.get(3) instanceof Long batch
        && fields.get(4) instanceof Boolean expired) {
      return new FileMark(hash, stamp, modified, batch.intValue(), expired);
    }
    throw new IOException("a file's mark is malformed");
  }
}
