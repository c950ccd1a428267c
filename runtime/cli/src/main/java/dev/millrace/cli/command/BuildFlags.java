package dev.millrace.cli.command;

import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.maintain.MaintainMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The flags of {@code run}, which {@code plan} takes too, to say what they would do. */
final class BuildFlags {
  static final String MAINTAIN =
      "Apply changes to derived datasets: auto (the default), always or never.";

  /** The flags that say what to build, and not in which project. */
  private static final Set<String> OF_ONE_RUN =
      Set.of(
          "--force",
          "--full-refresh",
          "--keep-rows",
          "--restate",
          "--select",
          "--exclude",
          "--retry",
          "--json",
          "--verbose",
          "--limit",
          "--preview",
          "--every",
          "--report");

  @Option(names = "--force", description = "Run transforms that are current too.")
  boolean force;

  @Option(
      names = "--keep-rows",
      description = "After a stop, take the selected transform's rows as they are, and go on.")
  boolean keepRows;

  @Option(
      names = "--restate",
      paramLabel = "PREDICATE",
      description = "Make the selected transform's rows that match an SQL predicate again.")
  @Nullable String restate;

  @Option(
      names = "--full-refresh",
      description = "Rebuild from nothing. Rows that cannot be made again need --select NAME.")
  boolean fullRefresh;

  @Option(names = "--maintain", paramLabel = "WHEN", description = MAINTAIN)
  MaintainMode maintain = MaintainMode.AUTO;

  boolean acceptsRows() {
    return keepRows || restate != null;
  }

  RunOptions applyTo(RunOptions options) {
    return Subcommand.orReject(
        () ->
            new RunOptions(
                options.pipeline(),
                options.select(),
                options.exclude(),
                options.engine(),
                force,
                fullRefresh,
                keepRows,
                restate == null ? null : Subcommand.predicate("--restate", restate),
                maintain));
  }

  /** The command that runs the same project, so that a way on is ready to paste. */
  static String runCommand(ParseResult typed) {
    List<String> words = new ArrayList<>(List.of("millrace", "run"));
    typed.matchedPositionals().stream()
        .filter(positional -> positional.paramLabel().equals("TARGET"))
        .forEach(target -> words.addAll(target.originalStringValues()));
    for (OptionSpec option : typed.matchedOptionsSet()) {
      if (!OF_ONE_RUN.contains(option.longestName())) {
        option
            .originalStringValues()
            .forEach(value -> words.addAll(List.of(option.longestName(), value)));
      }
    }
    return words.stream().map(WayOn::quote).collect(Collectors.joining(" "));
  }
}
