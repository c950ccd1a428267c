package dev.millrace.cli.command;

import dev.millrace.cli.console.Json;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.history.State;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Run the transforms that are not current, and store their outputs.",
    footer = "  millrace run examples/shop --select +byCustomer")
final class RunCommand extends ExecutingCommand {
  @Mixin BuildFlags flags = new BuildFlags();

  @Option(
      names = "--retry",
      description = "Run what failed, was held up or never finished last time.")
  boolean retry;

  @Override
  boolean writes() {
    return true;
  }

  @Override
  int execute(Millrace millrace) {
    if (retry && flags.acceptsRows()) {
      throw new UsageException(
          "--retry only runs again what failed. To take a way on, name the transform with --select.");
    }
    RunOptions options = flags.applyTo(selection());
    return (retry ? Retry.of(history(millrace), options) : Optional.of(options))
        .map(chosen -> report(millrace.run(chosen), false))
        .orElseGet(
            () ->
                show(
                    Json.object(
                        "execution", null, "status", State.SUCCEEDED, "transforms", List.of()),
                    "The last run left nothing to retry."));
  }
}
