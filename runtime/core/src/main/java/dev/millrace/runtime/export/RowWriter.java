package dev.millrace.runtime.export;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows of Java values to a stream that it does not own. */
interface RowWriter {
  void write(List<@Nullable Object> row) throws IOException;

  /** Writes what is held back. */
  void finish() throws IOException;
}
