package dev.millrace.runtime.parquet;

import java.io.Serializable;
import java.util.function.LongPredicate;

/** The rows of a file that no longer count. */
public interface DeletedRows extends Serializable {
  /** Tells from a row's position in the file whether it is deleted. */
  LongPredicate load();
}
