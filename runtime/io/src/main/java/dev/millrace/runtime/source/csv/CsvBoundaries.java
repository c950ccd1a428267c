package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds where rows start in a large CSV file. A line break may lie inside quotes, and only the
 * quotes before it tell, so this jumps from quote to quote through the whole file. That is some
 * twenty times faster than parsing it.
 *
 * <p>Stretches of whole lines are scanned side by side, each as if it started outside quotes. One
 * for which that proves wrong is scanned again.
 */
final class CsvBoundaries {
  private static final long NONE = -1;

  private final CsvLayout layout;
  private boolean quoted;
  private long firstRow;
  private long lastClosingQuote = -2;

  /** Whether a cell would start at the first byte of the chunk. */
  private boolean chunkStartsCell = true;

  /** Scans one stretch. */
  private CsvBoundaries(CsvLayout layout, long from, long to, boolean startsQuoted) {
    this.layout = layout;
    this.quoted = startsQuoted;
    this.firstRow = startsQuoted ? NONE : from;
    try (InputStream bytes = layout.file().bytes().stored(from, to)) {
      byte[] buffer = new byte[TextFile.BUFFER];
      long offset = from;
      for (int length = bytes.read(buffer); length >= 0; length = bytes.read(buffer)) {
        // One character for each byte, since String.indexOf is the JVM's fastest search.
        scan(new String(buffer, 0, length, StandardCharsets.ISO_8859_1), offset);
        offset += length;
      }
    } catch (IOException e) {
      throw layout.file().failure(e);
    }
  }

  /** Offsets about {@code step} bytes apart at which a row starts, after the first. */
  static List<Long> find(CsvLayout layout, long step) throws IOException {
    List<Long> edges = new ArrayList<>(List.of((long) layout.start().bytes()));
    edges.addAll(layout.file().lineStarts(edges.get(0), step));
    edges.add(layout.file().size());
    List<CsvBoundaries> stretches =
        InParallel.map(
            IntStream.range(1, edges.size()).boxed().toList(),
            end -> new CsvBoundaries(layout, edges.get(end - 1), edges.get(end), false));
    List<Long> starts = new ArrayList<>();
    CsvBoundaries stretch = stretches.get(0);
    for (int next = 1; next < stretches.size(); next++) {
      stretch =
          stretch.quoted
              ? new CsvBoundaries(layout, edges.get(next), edges.get(next + 1), true)
              : stretches.get(next);
      // The next stretch finds a row that starts at its own edge.
      if (stretch.firstRow != NONE && stretch.firstRow < edges.get(next + 1)) {
        starts.add(stretch.firstRow);
      }
    }
    return starts;
  }

  private void scan(String chunk, long offset) {
    for (int at = 0; at < chunk.length(); ) {
      int found = chunk.indexOf(layout.dialect().quoting().quote(), at);
      int quote = found < 0 ? chunk.length() : found;
      if (!quoted) {
        for (int next = at; firstRow == NONE && next < quote; next++) {
          firstRow = chunk.charAt(next) == '\n' ? offset + next + 1 : NONE;
        }
        quoted = found >= 0 && (offset + quote == lastClosingQuote + 1 || startsCell(chunk, quote));
      } else if (found >= 0) {
        quoted = false;
        lastClosingQuote = offset + quote;
      }
      at = quote + 1;
    }
    chunkStartsCell = startsCell(chunk, chunk.length());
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
