package dev.millrace.cli.command;

import dev.millrace.runtime.RunOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that takes pipelines on one engine. */
abstract class EngineCommand extends PipelineCommand {
  @Option(
      names = {"-e", "--engine"},
      paramLabel = "NAME",
      description = "The engine, such as spark or local.")
  @Nullable String engine;

  final RunOptions selection() {
    return selection(engine);
  }
}
