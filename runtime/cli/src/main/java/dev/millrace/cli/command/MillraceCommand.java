package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.console.Console;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Parses the arguments and runs the command that they name. */
@Command(
    name = "millrace",
    description = "Builds data pipelines that are written as plain Java methods or SQL.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    versionProvider = MillraceCommand.Version.class,
    footer = {
      "%nExample:",
      "  millrace init orders && millrace preview orders --engine local",
      "%nExit status: 0 done, 1 the run failed, 2 a usage or planning error.",
      "'millrace COMMAND --help' describes a command."
    })
public final class MillraceCommand {
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          PreviewCommand.class,
          WatchCommand.class,
          PlanCommand.class,
          CheckCommand.class,
          CompareCommand.class,
          GraphCommand.class,
          ReportCommand.class,
          SqlCommand.class,
          DatasetCommand.class,
          ExecutionCommand.class,
          BranchCommand.class,
          EnginesCommand.class,
          InitCommand.class,
          WarmUpCommand.class,
          CompletionCommand.class);

  private static final int HELP_WIDTH = 100;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  final Shell shell;
  final Console console;
  final String defaultTarget;

  /** {@code defaultTarget} holds the pipelines when the arguments name none. */
  public MillraceCommand(Shell shell, String defaultTarget) {
    this.shell = shell;
    this.console = new Console(shell.out(), shell.err());
    this.defaultTarget = defaultTarget;
  }

  /** Returns the {@link ExitStatus}. */
  public int execute(String... arguments) {
    if (arguments.length > 0 && arguments[0].equals("help")) {
      return execute(
          Stream.concat(Arrays.stream(arguments).skip(1), Stream.of("--help"))
              .toArray(String[]::new));
    }
    // Describing a command to the parser takes time, so only the one that is named is described.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> arguments.length > 0 && isNamed(command, arguments[0]))
            .toList();
    return parser(named.isEmpty() ? COMMANDS : named).execute(arguments);
  }

  CommandLine parserOfAllCommands() {
    return parser(COMMANDS);
  }

  static String version() {
    return Templates.text("version.txt").strip();
  }

  private CommandLine parser(List<Class<?>> commands) {
    CommandLine parser = new CommandLine(this);
    // With a method reference here, Java 17 would leave the parser out of the class archive.
    for (Class<?> command : commands) {
      parser.addSubcommand(command);
    }
    return parser
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(HELP_WIDTH)
        .setUsageHelpLongOptionsMaxWidth(HELP_WIDTH / 3)
        .setColorScheme(
            Help.defaultColorScheme(shell.out().colour() ? Help.Ansi.ON : Help.Ansi.OFF))
        .setOut(new PrintWriter(shell.out().bytes(), true, UTF_8))
        .setErr(new PrintWriter(shell.err().bytes(), true, UTF_8))
        .setParameterExceptionHandler(new Rejection(console));
  }

  private static boolean isNamed(Class<?> command, String name) {
    return command.getSimpleName().equalsIgnoreCase(name.replace("-", "") + "Command")
        && command.getAnnotation(Command.class).name().equals(name);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"millrace " + version()};
    }
  }
}
