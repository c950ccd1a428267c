package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.source.SourceSpec;

/** Where an input's rows come from. */
public sealed interface Binding {
  /** A configured source. */
  record FromSource(String alias, SourceSpec spec) implements Binding {}

  /** A stored dataset, whether or not a step of this run writes it. */
  record FromDataset(DatasetName dataset) implements Binding {}

  /** An unstored output of a step of this run. */
  record FromResult(Step step, String output) implements Binding {}
}
