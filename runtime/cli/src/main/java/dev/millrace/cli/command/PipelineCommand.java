package dev.millrace.cli.command;

import dev.millrace.cli.project.Project;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.maintain.MaintainMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that compiles and loads a project's pipelines, and picks transforms from them. */
abstract class PipelineCommand extends ProjectCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "TARGET",
      description = "A project folder (default: .), one .java or .sql file, or a jar.")
  @Nullable String target;

  @Option(
      names = {"-s", "--select"},
      paramLabel = "SELECTOR",
      description = "Take only a name or alias, +name (with upstream), name+ or tag:x.")
  List<String> select = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "SELECTOR", description = "Leave out these transforms.")
  List<String> exclude = new ArrayList<>();

  @Option(names = "--pipeline", paramLabel = "NAME", description = "Take only this pipeline.")
  @Nullable String pipeline;

  @Override
  final Path target() {
    return shell().resolve(target == null ? root().defaultTarget : target);
  }

  @Override
  final Project.Code load(Project project) {
    return project.load(target());
  }

  @Override
  final boolean takesNewBranch() {
    return true;
  }

  final RunOptions selection(@Nullable String engine) {
    return new RunOptions(
        pipeline, select, exclude, engine, false, false, false, null, MaintainMode.AUTO);
  }
}
