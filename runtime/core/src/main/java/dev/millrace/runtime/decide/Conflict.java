package dev.millrace.runtime.decide;

/**
 * Why a transform cannot simply go on from its last build.
 *
 * @param advice what the user can change in place of taking a way on, as whole sentences
 * @param isKeepable whether it could go on from the stored rows, if asked to
 */
record Conflict(Kind kind, String cause, String advice, boolean isKeepable) {
  /** What becomes of it, unless the user takes a way on. */
  enum Kind {
    /** It stops. */
    STOPS,
    /** It is rebuilt if that loses nothing, and otherwise stops. */
    REBUILDS,
    /** As {@link #REBUILDS}, but a rebuild must not rewrite the past either. */
    NEW_CODE
  }

  static Conflict rebuilds(String cause) {
    return new Conflict(Kind.REBUILDS, cause, "", true);
  }

  Conflict advising(String sentences) {
    return new Conflict(kind, cause, sentences, isKeepable);
  }

  Conflict notKeepable() {
    return new Conflict(kind, cause, advice, false);
  }
}
