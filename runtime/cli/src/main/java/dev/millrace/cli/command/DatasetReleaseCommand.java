package dev.millrace.cli.command;

import dev.millrace.cli.console.RunDocument;
import dev.millrace.cli.console.Summary;
import dev.millrace.cli.project.Project;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.event.RunResult;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "release",
    description = "Judge a quarantine's rows again, and move those that now pass.",
    footer = "  millrace dataset release rejects/orders")
final class DatasetReleaseCommand extends ProjectCommand {
  @Parameters(index = "0", paramLabel = "QUARANTINE", description = "The quarantine's alias.")
  String alias = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TARGET",
      description = "A project folder (default: .), one .java file or a jar.")
  @Nullable String target;

  @Override
  boolean writes() {
    return true;
  }

  @Override
  Path target() {
    return shell().resolve(target == null ? root().defaultTarget : target);
  }

  @Override
  Project.Code load(Project project) {
    return project.load(
        target == null && config != null ? project.configuration().folder() : target());
  }

  @Override
  int execute(Millrace millrace) {
    StoredDataset quarantine = StoredDataset.named(alias, millrace);
    RunResult result = orReject(() -> millrace.release(quarantine.name()));
    Summary summary = new Summary(console(), result, false);
    if (json) {
      console().json(RunDocument.of(result, List.of()));
    } else {
      summary.showTransforms();
    }
    summary.showTrouble(verbose);
    return result.succeeded() ? ExitStatus.DONE : ExitStatus.FAILED;
  }
}
