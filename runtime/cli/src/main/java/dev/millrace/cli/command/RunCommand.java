package dev.millrace.cli.command;

import dev.millrace.runtime.Millrace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "run",
    description = "Run the transforms that are not current, and store their outputs.",
    footer = "  millrace run examples/shop --select +byCustomer")
final class RunCommand extends ExecutingCommand {
  @Mixin BuildFlags flags = new BuildFlags();

  @Override
  int execute(Millrace millrace) {
    return report(millrace.run(flags.applyTo(selection())), false);
  }
}
