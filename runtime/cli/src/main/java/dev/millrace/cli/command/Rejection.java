package dev.millrace.cli.command;

import dev.millrace.api.spelling.Names;
import dev.millrace.cli.console.Console;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Explains arguments that cannot be parsed. As a lambda, it would keep the parser out of the class
 * archive.
 */
record Rejection(Console console) implements IParameterExceptionHandler {
  @Override
  public int handleParseException(ParameterException problem, String[] arguments) {
    CommandLine command = problem.getCommandLine();
    String message = String.valueOf(problem.getMessage()).replace("option option", "option");
    if (problem instanceof UnmatchedArgumentException unmatched) {
      String word = unmatched.getUnmatched().get(0);
      if (unmatched.isUnknownOption()) {
        message =
            "Unknown option '"
                + word
                + "'"
                + Names.hint(word.split("=", 2)[0], command.getCommandSpec().optionsMap().keySet())
                + (command.getSubcommands().isEmpty() ? "" : ". Flags follow the command's name.");
      } else if (!command.getSubcommands().isEmpty()) {
        message =
            "Unknown command '" + word + "'" + Names.hint(word, command.getSubcommands().keySet());
      } else {
        message =
            "Unexpected argument '"
                + word
                + "'"
                + (takesNoTarget(command) ? ". To name a project, use --config." : "");
      }
    } else if (!command.getSubcommands().isEmpty()) {
      console.message(command.getUsageMessage(Help.Ansi.OFF).stripTrailing());
      return ExitStatus.REJECTED;
    }
    console.error(message);
    console.message("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.REJECTED;
  }

  private static boolean takesNoTarget(CommandLine command) {
    return command.getCommand() instanceof ProjectCommand
        && command.getCommandSpec().positionalParameters().stream()
            .noneMatch(parameter -> parameter.paramLabel().equals("TARGET"));
  }
}
