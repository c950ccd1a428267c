package dev.millrace.cli.command;

import dev.millrace.api.spelling.Names;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "branch",
    description = "List and delete the branches that --branch made.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nExample:%n  millrace branch list",
    subcommands = {BranchCommand.Listing.class, BranchCommand.Delete.class})
final class BranchCommand {
  static void require(String name, Millrace millrace) {
    List<String> branches = millrace.datasets().branches();
    if (!branches.contains(name)) {
      throw new UsageException("There is no branch '" + name + "'" + Names.hint(name, branches));
    }
  }

  @Command(
      name = "list",
      description = "List the warehouse's branches.",
      footer = "  millrace branch list --config examples/shop")
  static final class Listing extends ProjectCommand {
    @Override
    int execute(Millrace millrace) {
      List<String> branches = millrace.datasets().branches();
      if (branches.isEmpty()) {
        console().message("There are no branches in " + millrace.root());
      }
      return show(Json.object("branches", branches), String.join("\n", branches));
    }
  }

  @Command(
      name = "delete",
      description = "Delete a branch with all that it has built.",
      footer = "  millrace branch delete new-prices")
  static final class Delete extends ProjectCommand {
    @Parameters(paramLabel = "NAME", description = "The branch.")
    String name = "";

    @Override
    boolean writes() {
      return true;
    }

    @Override
    int execute(Millrace millrace) {
      require(name, millrace);
      millrace.datasets().deleteBranch(name);
      return show(Json.object("deleted", name), "Deleted the branch " + name);
    }
  }
}
