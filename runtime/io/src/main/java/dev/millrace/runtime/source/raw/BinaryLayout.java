package dev.millrace.runtime.source.raw;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.file.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Map;

/** Any file, as one row. Its bytes are as they are stored, and are read only when wanted. */
public record BinaryLayout(TextFile file, String path, Instant modified) implements RawLayout {
  private static final Schema COLUMNS =
      Schema.parse("path: string, size: long, modified: timestamp, content: binary");

  @Override
  public Schema columns() {
    return COLUMNS;
  }

  @Override
  public Rows open(long from, long to, Schema known, Map<String, ColumnReader> readers) {
    return new Rows() {
      private boolean isRead;

      @Override
      public boolean next() {
        if (isRead) {
          return false;
        }
        new RawRow(BinaryLayout.this, readers)
            .add(
                path,
                file.size(),
                modified,
                readers.containsKey("content") ? content() : new byte[0]);
        isRead = true;
        return true;
      }

      @Override
      public long characters() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }

  private byte[] content() {
    // A value is copied a few times on its way, on each core.
    long limit = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);
    if (file.size() > limit) {
      throw file.problem(
          "has "
              + file.size()
              + " bytes, and the limit for one value is "
              + limit
              + ": an eighth of the heap, and at most 1 GiB. Leave it out with a glob, or use only its path.");
    }
    try (InputStream bytes = file.bytes().stored(0, file.size())) {
      return bytes.readAllBytes();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }
}
