package dev.millrace.api;

/**
 * What {@link Incremental} says, for the builder: {@code IncrementalSpec.DEFAULT.withPerBatch()}.
 *
 * @param semanticVersion a change of it rebuilds the outputs; 1 when it is not stated
 * @param requireIncremental fail rather than rebuild, except at the first build, a new semantic
 *     version or a full refresh
 * @param allowRetention go on when files that were read are gone
 * @param statesVersion whether the version was stated, so that changed code alone rebuilds nothing
 * @param perBatch whether one result for each batch is what is meant
 */
public record IncrementalSpec(
    int semanticVersion,
    boolean requireIncremental,
    boolean allowRetention,
    boolean statesVersion,
    boolean perBatch) {
  /** As a bare {@code @Incremental}, which states no version. */
  public static final IncrementalSpec DEFAULT = new IncrementalSpec(1, false, false, false, false);

  /** States the version. */
  public IncrementalSpec(int semanticVersion, boolean requireIncremental, boolean allowRetention) {
    this(semanticVersion, requireIncremental, allowRetention, true, false);
  }

  public IncrementalSpec withSemanticVersion(int version) {
    return new IncrementalSpec(version, requireIncremental, allowRetention, true, perBatch);
  }

  public IncrementalSpec withRequireIncremental() {
    return new IncrementalSpec(semanticVersion, true, allowRetention, statesVersion, perBatch);
  }

  public IncrementalSpec withAllowRetention() {
    return new IncrementalSpec(semanticVersion, requireIncremental, true, statesVersion, perBatch);
  }

  public IncrementalSpec withPerBatch() {
    return new IncrementalSpec(
        semanticVersion, requireIncremental, allowRetention, statesVersion, true);
  }
}
