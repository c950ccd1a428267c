package dev.millrace.cli.command;

import dev.millrace.api.CompileException;
import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.DataFile;
import dev.millrace.cli.console.Grid;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.project.Project;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Datasets;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.table.TableVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "List the stored datasets.",
    footer = "  millrace dataset list examples/shop")
final class DatasetListCommand extends ProjectCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "TARGET",
      description = "The project's folder (default: .).")
  String target = ".";

  private boolean knowsPipelines;

  @Override
  Path target() {
    return shell().resolve(target);
  }

  /** The list does not depend on the code, so code that cannot be loaded only loses it a mark. */
  @Override
  Project.Code load(Project project) {
    try {
      Project.Code code =
          project.load(config == null ? target() : project.configuration().folder());
      knowsPipelines = true;
      return code;
    } catch (UsageException | PlanningException | CompileException e) {
      return project.loadLibraries();
    }
  }

  @Override
  int execute(Millrace millrace) {
    Datasets datasets = millrace.datasets();
    Grid grid =
        new Grid("dataset", "version", "rows", "files", "partitioned by", "built by")
            .alignRight(1, 2, 3);
    Set<DatasetName> declared = millrace.declaredDatasets();
    List<Object> entries = new ArrayList<>();
    for (DatasetName name : datasets.list()) {
      TableVersion table = datasets.find(name).orElse(null);
      if (table == null) {
        continue;
      }
      Long rows = DataFile.rowsIn(table.files());
      Optional<String> builtBy = datasets.builtBy(name, table);
      builtBy.ifPresent(millrace.secrets()::spare);
      boolean inherited = branch != null && datasets.isInherited(name);
      boolean orphaned = knowsPipelines && builtBy.isPresent() && !declared.contains(name);
      grid.add(
          inherited ? name + " (main)" : name,
          table.version(),
          StoredDataset.shown(rows),
          table.files().size(),
          String.join(", ", table.partitionBy()),
          builtBy.orElse("") + (orphaned ? " (no longer written)" : ""));
      entries.add(
          Json.object(
              "dataset",
              name,
              "branch",
              inherited ? null : branch,
              "id",
              table.id(),
              "version",
              table.version(),
              "rows",
              rows,
              "files",
              table.files().size(),
              "bytes",
              table.files().stream().mapToLong(DataFile::size).sum(),
              "partitionBy",
              table.partitionBy(),
              "builtBy",
              builtBy.orElse(null),
              "orphaned",
              knowsPipelines ? orphaned : null,
              "schema",
              Json.schema(table.schema())));
    }
    if (entries.isEmpty()) {
      console().message("There are no datasets in " + millrace.root());
    }
    return show(Json.object("datasets", entries), grid);
  }
}
