package dev.millrace.runtime.source.text;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.file.TextFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one text file holds its rows. */
public interface TextLayout extends Serializable {
  TextFile file();

  /** Offsets about {@code step} bytes apart at which a row starts, after the first. */
  List<Long> rowStarts(long step) throws IOException;

  /**
   * Reads a range of bytes.
   *
   * @param known all of the source's columns
   * @param readers by name, for the columns that are wanted
   */
  Rows open(long from, long to, Schema known, Map<String, ColumnReader> readers);

  /** Whether a column may turn up after the rows that were examined. */
  boolean hasOpenColumns();

  /** Hands each row's values to the readers. */
  interface Rows extends AutoCloseable {
    /** Reads a row, unless none is left. */
    boolean next();

    /** The row just read, if it is bad and the options set such rows aside. */
    default @Nullable BadRow bad() {
      return null;
    }

    /** About how many characters were read so far. */
    long characters();

    @Override
    void close();
  }
}
