package dev.millrace.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "execution",
    description = "Look at earlier runs.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nExample:%n  millrace execution show",
    subcommands = {
      ExecutionListCommand.class,
      ExecutionShowCommand.class,
      ExecutionLogCommand.class
    })
final class ExecutionCommand {}
