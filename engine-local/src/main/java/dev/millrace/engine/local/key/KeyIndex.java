package dev.millrace.engine.local.key;

import org.jspecify.annotations.Nullable;

/** Finds the numbers of keys that are given as one array of words for each column. */
interface KeyIndex {
  /**
   * The keys' numbers, adding those that are new; or null, with nothing added, if they do not fit.
   */
  int @Nullable [] insert(long[][] words, int rows);

  /** The keys' numbers, with -1 for those that are absent. Safe to call from several threads. */
  int[] find(long[][] words, int rows);
}
