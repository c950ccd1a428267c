package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.store.Manifest;
import java.util.Map;

/** Where a transform's commits happen. */
public interface CommitGate {
  /**
   * Commits, if the transform has not been cancelled, and is not cut short. Returns each dataset's
   * version afterwards. After the {@code last} there is nothing left to cancel.
   */
  Map<DatasetName, Long> commit(Manifest manifest, boolean last);
}
