package dev.millrace.runtime.export;

import dev.millrace.api.batch.Batch;
import java.io.IOException;

/** Writes rows to a stream that it does not own. */
interface BatchWriter {
  void write(Batch batch) throws IOException;

  /** Writes what is held back. */
  void finish() throws IOException;
}
