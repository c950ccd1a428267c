package dev.millrace.cli.command;

import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.cli.console.Grid;
import dev.millrace.cli.console.Json;
import dev.millrace.runtime.Millrace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "engines",
    description = "List the engines, and say why any cannot be used.",
    footer = "  millrace engines --engine-path millrace-engine-duckdb.jar")
final class EnginesCommand extends ProjectCommand {
  private static final int MOST_NAMES = 5;

  @Override
  int execute(Millrace millrace) {
    Grid grid = new Grid("engine", "stores datasets", "own frame type", "lacks");
    List<Object> engines = new ArrayList<>();
    for (EngineProvider engine : millrace.engines().providers()) {
      boolean stores = engine.capabilities().has(Capabilities.Feature.MATERIALIZE);
      List<String> lacks = lacks(engine.capabilities());
      grid.add(
          engine.name(), stores ? "yes" : "no", engine.frameType().orElse(""), shortened(lacks));
      engines.add(
          Json.object(
              "name",
              engine.name(),
              "materializes",
              stores,
              "frameType",
              engine.frameType().orElse(null),
              "lacks",
              lacks));
    }
    List<String> problems = millrace.engines().problems();
    problems.forEach(console()::warning);
    return show(Json.object("engines", engines, "problems", problems), grid);
  }

  private static String shortened(List<String> names) {
    return names.size() <= MOST_NAMES
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, MOST_NAMES))
            + " and "
            + (names.size() - MOST_NAMES)
            + " more";
  }

  private static List<String> lacks(Capabilities has) {
    Capabilities all = Capabilities.all().without(Capabilities.Feature.MATERIALIZE);
    return Stream.of(
            missing(all.features(), has.features()),
            missing(all.types(), has.types()),
            missing(all.aggregates(), has.aggregates()),
            missing(all.functions(), has.functions()),
            has.casts().size() < has.types().size() * has.types().size()
                ? List.of("some casts")
                : List.<String>of())
        .flatMap(List::stream)
        .toList();
  }

  private static <T extends Enum<T>> List<String> missing(Set<T> all, Set<T> present) {
    return all.stream()
        .filter(item -> !present.contains(item))
        .sorted()
        .map(item -> item.name().toLowerCase(Locale.ROOT))
        .toList();
  }
}
