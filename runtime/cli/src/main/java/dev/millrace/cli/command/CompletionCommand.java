package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print a script that completes commands and flags in bash and zsh.",
    footer = "  source <(millrace completion)")
final class CompletionCommand extends Subcommand {
  @Override
  int execute() throws IOException {
    console()
        .raw()
        .write(AutoComplete.bash("millrace", root().parserOfAllCommands()).getBytes(UTF_8));
    return ExitStatus.DONE;
  }
}
