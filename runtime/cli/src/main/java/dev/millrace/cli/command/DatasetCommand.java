package dev.millrace.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "dataset",
    description = "Look at, import and look after stored datasets.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nExample:%n  millrace dataset show sales/daily",
    subcommands = {
      DatasetListCommand.class,
      DatasetShowCommand.class,
      DatasetTransactionsCommand.class,
      DatasetImportCommand.class,
      DatasetDiffCommand.class,
      DatasetEdits.Delete.class,
      DatasetEdits.Rename.class,
      DatasetEdits.Drop.class,
      DatasetReleaseCommand.class,
      DatasetUpkeep.Optimize.class,
      DatasetUpkeep.Vacuum.class,
      DatasetUpkeep.Restore.class
    })
final class DatasetCommand {}
