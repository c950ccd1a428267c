package dev.millrace.api;

/**
 * How an incremental transform decides between adding and rebuilding.
 *
 * @param semanticVersion a change of it rebuilds the outputs
 * @param requireIncremental fail rather than rebuild, except at the first build, a new semantic
 *     version or a full refresh
 * @param allowRetention go on when files that were read are gone
 */
public record IncrementalSpec(
    int semanticVersion, boolean requireIncremental, boolean allowRetention) {
  public static final IncrementalSpec DEFAULT = new IncrementalSpec(1, false, false);
}
