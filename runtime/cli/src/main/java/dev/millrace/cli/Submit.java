package dev.millrace.cli;

import dev.millrace.cli.command.ExitStatus;
import dev.millrace.cli.command.MillraceCommand;
import dev.millrace.cli.project.ClassPaths;

/**
 * The main class for {@code spark-submit}. It takes the arguments of the {@code millrace} command,
 * and finds the pipelines in its own jar.
 */
public final class Submit {
  private Submit() {}

  public static void main(String[] arguments) {
    MillraceCommand command =
        new MillraceCommand(Main.shell(), ClassPaths.homeOf(Submit.class).toString());
    int status = Interruption.during(() -> command.execute(arguments));
    // A cluster manager takes any call of exit in the driver for a failure.
    if (status != ExitStatus.DONE) {
      System.exit(status);
    }
  }
}
