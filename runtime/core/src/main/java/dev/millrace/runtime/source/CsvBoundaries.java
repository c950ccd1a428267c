package dev.millrace.runtime.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where rows start in a large CSV file. A line break may lie inside quotes, and only the
 * quotes before it tell, so this jumps from quote to quote through the whole file. That is some
 * twenty times faster than parsing it.
 */
final class CsvBoundaries {
  private final CsvLayout layout;
  private final long step;
  private final List<Long> starts = new ArrayList<>();
  private long wanted;
  private boolean quoted;
  private long lastClosingQuote = -2;

  /** Whether a cell would start at the first byte of the chunk. */
  private boolean chunkStartsCell = true;

  CsvBoundaries(CsvLayout layout, long step) {
    this.layout = layout;
    this.step = step;
    this.wanted = layout.start().bytes() + step;
  }

  List<Long> find() throws IOException {
    long size = layout.file().size();
    long offset = layout.start().bytes();
    if (wanted >= size) {
      return starts;
    }
    try (InputStream bytes = layout.file().bytes(offset, size)) {
      byte[] buffer = new byte[TextFile.BUFFER];
      for (int length = bytes.read(buffer);
          length >= 0 && wanted < size;
          length = bytes.read(buffer)) {
        // One character for each byte, since String.indexOf is the JVM's fastest search.
        scan(new String(buffer, 0, length, StandardCharsets.ISO_8859_1), offset);
        offset += length;
      }
    }
    return starts;
  }

  private void scan(String chunk, long offset) {
    for (int at = 0; at < chunk.length(); ) {
      int found = chunk.indexOf('"', at);
      int quote = found < 0 ? chunk.length() : found;
      if (!quoted) {
        cutBetween(chunk, offset, at, quote);
        quoted = found >= 0 && (offset + quote == lastClosingQuote + 1 || startsCell(chunk, quote));
      } else if (found >= 0) {
        quoted = false;
        lastClosingQuote = offset + quote;
      }
      at = quote + 1;
    }
    chunkStartsCell = startsCell(chunk, chunk.length());
  }

  private void cutBetween(String chunk, long offset, int from, int to) {
    for (long at = Math.max(from, wanted - offset); at < to; at++) {
      if (chunk.charAt((int) at) == '\n' && offset + at >= wanted) {
        starts.add(offset + at + 1);
        wanted = offset + at + step;
      }
    }
  }

  /** A quote opens a cell only at the cell's start. Elsewhere it is text, as in 5" nails. */
  private boolean startsCell(String chunk, int position) {
    for (int at = position - 1; at >= 0; at--) {
      char before = chunk.charAt(at);
      if (before == layout.dialect().separator() || before == '\n' || before == '\r') {
        return true;
      } else if (before > ' ' || !layout.dialect().padded()) {
        return false;
      }
    }
    return chunkStartsCell;
  }
}
