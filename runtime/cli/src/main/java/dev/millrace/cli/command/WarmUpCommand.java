package dev.millrace.cli.command;

import dev.millrace.cli.console.Channel;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.project.UsageException;
import dev.millrace.cli.startup.ClassArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "warm-up",
    description =
        "Make the class archive that speeds up each start, now and not in the background.",
    footer = "  millrace warm-up")
final class WarmUpCommand extends Subcommand {
  /** What the archive's maker runs in a JVM that notes each class that it loads. */
  @Option(names = "--rehearse", hidden = true)
  @Nullable String rehearsal;

  @Override
  int execute() throws IOException {
    if (rehearsal != null) {
      return rehearse(shell().resolve(rehearsal));
    }
    ClassArchive archive =
        ClassArchive.ofThisProcess()
            .orElseThrow(
                () ->
                    new UsageException(
                        "There is no class archive unless the 'millrace' script starts the command, with MILLRACE_ARCHIVE not set to 'off'."));
    console().message("Preparing " + archive.file() + ", which can take a minute");
    archive.makeUnlessCurrent();
    return show(Json.object("archive", archive.file()), "The class archive is ready");
  }

  private int rehearse(Path project) throws IOException {
    Templates.writeProject(project);
    Files.writeString(
        project.resolve("src/main/java/Rehearsal.java"), Templates.text("Rehearsal.java"));
    Files.writeString(
        project.resolve("src/main/java/rehearsal.sql"), Templates.text("rehearsal.sql"));
    Shell inProject =
        new Shell(
            project,
            Map.of("MILLRACE_CACHE", project.toString()),
            new Channel(shell().out().bytes(), true, true),
            shell().err());
    for (String line : Templates.text("rehearsal.txt").lines().toList()) {
      int status = new MillraceCommand(inProject, ".").execute(line.split(" ", -1));
      if (status != ExitStatus.DONE) {
        return status;
      }
    }
    return ExitStatus.DONE;
  }
}
