package dev.millrace.cli.command;

import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.source.OpenSource;
import dev.millrace.runtime.source.SourceSpec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** A command that reads a file, a folder, a Delta table or a configured source. */
abstract class ReadingCommand extends ProjectCommand {
  @Option(
      names = "--option",
      paramLabel = "NAME=VALUE",
      description = "A source option, such as separator=';' or schema.price='decimal(8,2)'.")
  Map<String, String> options = new LinkedHashMap<>();

  final boolean isSource(String name) {
    return sources.containsKey(name) || project().configuration().sources().containsKey(name);
  }

  /** Opens the source with this name, or else the path. */
  final OpenSource open(String name, Millrace millrace) {
    return open(name, Map.of(), millrace);
  }

  /** {@code implied} are the options of a path, unless the flags give others. */
  final OpenSource open(String name, Map<String, Object> implied, Millrace millrace) {
    SourceSpec configured = project().configuration().sources().get(name);
    SourceSpec source = configured == null ? new SourceSpec(name, implied) : configured;
    if (configured == null || sources.containsKey(name)) {
      source = source.at(location(sources.getOrDefault(name, name)));
    }
    SourceSpec spec = new SourceSpec(source.path(), withOptions(source.options()));
    if (!spec.problems().isEmpty()) {
      throw new UsageException(String.join("\n", spec.problems()));
    }
    return orReject(() -> millrace.sources().open(name, spec));
  }

  private Map<String, Object> withOptions(Map<String, Object> configured) {
    Map<String, Object> merged = new HashMap<>(configured);
    options.forEach(
        (name, value) -> {
          int dot = name.indexOf('.');
          if (dot < 0) {
            merged.put(name, value);
          } else {
            Map<Object, Object> entries = new LinkedHashMap<>();
            if (merged.get(name.substring(0, dot)) instanceof Map<?, ?> earlier) {
              entries.putAll(earlier);
            }
            entries.put(name.substring(dot + 1), value);
            merged.put(name.substring(0, dot), entries);
          }
        });
    return merged;
  }
}
