package dev.millrace.cli.command;

import dev.millrace.api.spi.MemorySource;
import dev.millrace.cli.console.DifferenceView;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.RunDocument;
import dev.millrace.cli.console.Style;
import dev.millrace.cli.console.Summary;
import dev.millrace.cli.console.Wording;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.compare.Difference;
import dev.millrace.runtime.event.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description = "Preview on two engines, and show the rows that differ.",
    footer = "  millrace compare examples/shop --engine spark --engine local")
final class CompareCommand extends PipelineCommand {
  private static final String REFERENCE = "spark";
  private static final String LOCAL = "local";

  @Option(
      names = {"-e", "--engine", "--engines"},
      split = ",",
      paramLabel = "NAME",
      description = "The two engines (default: spark and local). One is compared with spark.")
  List<String> engines = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N|all",
      converter = RowLimit.class,
      description = "How many differing rows to show (default: 10).")
  long limit = 10;

  @Override
  int execute(Millrace millrace) {
    List<String> pair = pair();
    // The second engine goes first: it is the quicker to start, and so to refuse the pipeline.
    RunResult second = preview(millrace, pair.get(1));
    RunResult first = preview(millrace, pair.get(0));
    boolean same = first.succeeded() && second.succeeded();
    List<Object> results = new ArrayList<>();
    Set<String> onBoth =
        second.results().stream().map(RunResult.Rows::name).collect(Collectors.toSet());
    for (RunResult.Rows rows : first.results()) {
      if (onBoth.contains(rows.name())) {
        same &= compare(rows.name(), rows.source(), second.rows(rows.name()), results);
      }
    }
    if (json) {
      console()
          .json(
              Json.object(
                  "engines", pair,
                  "same", same,
                  "results", results,
                  "previews",
                      List.of(
                          RunDocument.of(first, List.of()), RunDocument.of(second, List.of()))));
    } else {
      String both = pair.get(0) + " and " + pair.get(1);
      console()
          .result(
              same
                  ? Style.GREEN.on(both + " give the same rows")
                  : Style.RED.on(
                      first.succeeded() && second.succeeded()
                          ? both + " differ"
                          : "Not all of the pipeline ran on both " + both));
    }
    return same ? ExitStatus.DONE : ExitStatus.FAILED;
  }

  private boolean compare(
      String name, MemorySource first, MemorySource second, List<Object> results) {
    Difference difference = Difference.between(first, second).toleratingRounding();
    boolean sameColumns = first.schema().equals(second.schema());
    boolean same = sameColumns && difference.isEmpty();
    Map<String, @Nullable Object> result =
        Json.object(
            "name", name, "same", same, "rows", List.of(first.rowCount(), second.rowCount()));
    result.putAll(DifferenceView.document(difference));
    results.add(result);
    if (!json) {
      console()
          .result(
              same ? Style.GREEN.on("same     ") : Style.RED.on("differs  "),
              Style.PLAIN.on(
                  name + (same ? " (" + Wording.count(first.rowCount(), "row") + ")" : "")));
      if (!sameColumns && difference.schemaChanges().isEmpty()) {
        console()
            .result(
                "The columns are " + first.schema().names() + " and " + second.schema().names());
      }
      new DifferenceView(console(), limit, "only on " + pair().get(0), "only on " + pair().get(1))
          .show(difference, List.of());
    }
    return same;
  }

  private RunResult preview(Millrace millrace, String engine) {
    console().message("Previewing on " + engine);
    RunResult result = millrace.preview(selection(engine));
    new Summary(console(), result, true).showTrouble(verbose);
    return result;
  }

  private List<String> pair() {
    if (engines.size() == 2 && !engines.get(0).equals(engines.get(1))) {
      return engines;
    }
    if (engines.size() > 1) {
      throw new UsageException("compare takes two different engines, and got " + engines);
    }
    return List.of(
        REFERENCE, engines.isEmpty() || engines.contains(REFERENCE) ? LOCAL : engines.get(0));
  }
}
