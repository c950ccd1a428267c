package dev.millrace.cli.command;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spelling.Names;
import dev.millrace.cli.console.Wording;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A dataset that an argument names, at its latest version. */
record StoredDataset(DatasetName name, TableVersion latest) {
  static StoredDataset named(String alias, Millrace millrace) {
    DatasetName name = name(alias);
    return new StoredDataset(
        name,
        millrace
            .datasets()
            .find(name)
            .orElseThrow(() -> new UsageException(missing(alias, millrace))));
  }

  static DatasetName name(String alias) {
    DatasetName name = new DatasetName(alias);
    if (name.problem().isPresent()) {
      throw new UsageException(name.problem().get());
    }
    return name;
  }

  static String missing(String alias, Millrace millrace) {
    List<String> aliases = millrace.datasets().list().stream().map(DatasetName::alias).toList();
    return "There is no dataset '"
        + alias
        + "'"
        + Names.hint(alias, aliases)
        + " in "
        + millrace.root()
        + (aliases.isEmpty()
            ? ", which is empty. Run the pipeline, or name its project with --config."
            : "");
  }

  /** The given version of a table, or else the latest. */
  static TableVersion at(TableVersion latest, @Nullable Long version, String name) {
    if (version == null || version == latest.version()) {
      return latest;
    }
    Optional<TableVersion> earlier =
        version >= 0 && version < latest.version() ? latest.at(version) : Optional.empty();
    return earlier.orElseThrow(
        () ->
            new UsageException(
                "'"
                    + name
                    + "' has no version "
                    + version
                    + ". Its log has the versions "
                    + latest.history().get(0).version()
                    + " to "
                    + latest.version()
                    + "."));
  }

  static String shown(@Nullable Long rows) {
    return rows == null ? "?" : Wording.number(rows);
  }

  TableVersion at(@Nullable Long version) {
    return at(latest, version, name.alias());
  }
}
