package dev.millrace.examples.tpch.bench;

import java.util.List;

/** How long some work took, and what it gave. */
record Measurement(double seconds, Digest digest) {
  /** The median time of runs, which must all have given one result. */
  static Measurement median(List<Measurement> runs) {
    Digest digest = runs.get(0).digest();
    if (!runs.stream().allMatch(run -> run.digest().agreesWith(digest))) {
      throw new IllegalStateException("Runs of the same work gave different results: " + runs);
    }
    double[] seconds = runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    return new Measurement(
        (seconds[(seconds.length - 1) / 2] + seconds[seconds.length / 2]) / 2, digest);
  }
}
