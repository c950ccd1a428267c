package dev.millrace.cli.command;

import dev.millrace.runtime.RunOptions;
import picocli.CommandLine.Option;

/** The flags of {@code run}, which {@code plan} takes too, to say what they would do. */
final class BuildFlags {
  @Option(names = "--force", description = "Run transforms that are current too.")
  boolean force;

  @Option(
      names = "--full-refresh",
      description = "Rebuild outputs from nothing, even where old rows cannot be made again.")
  boolean fullRefresh;

  RunOptions applyTo(RunOptions options) {
    RunOptions forced = force ? options.forced() : options;
    return fullRefresh ? forced.fullyRefreshed() : forced;
  }
}
