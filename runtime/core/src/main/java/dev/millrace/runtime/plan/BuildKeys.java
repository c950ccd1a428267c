package dev.millrace.runtime.plan;

import org.jspecify.annotations.Nullable;

/** Works out steps' build keys, each once. */
final class BuildKeys {
  record Key(String hash, @Nullable String alwaysRuns) {}

  Key of(Step step) {
    return new Key(step.name(), "its code was not examined");
  }
}
