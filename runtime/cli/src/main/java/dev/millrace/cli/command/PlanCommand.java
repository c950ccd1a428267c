package dev.millrace.cli.command;

import static dev.millrace.cli.console.Json.object;

import dev.millrace.api.DatasetName;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.cli.console.Grid;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.Style;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.run.Forecast;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "plan",
    description = "Check the pipelines, and show what a run would do and why.",
    footer = "  millrace plan examples/shop --full-refresh")
final class PlanCommand extends EngineCommand {
  @Mixin BuildFlags flags = new BuildFlags();

  private record Outcome(String name, @Nullable DatasetName dataset, @Nullable Schema schema) {}

  @Override
  int execute(Millrace millrace) {
    Forecast forecast = millrace.plan(flags.applyTo(selection()));
    if (json) {
      console().json(document(forecast));
    } else {
      showSchemas(forecast);
      showActions(forecast);
    }
    forecast.plan().warnings().forEach(warning -> console().warning(warning.toString()));
    for (Forecast.Entry entry : forecast.entries()) {
      entry.warnings().forEach(warning -> console().warning(entry.step().name() + ": " + warning));
    }
    return ExitStatus.DONE;
  }

  private void showSchemas(Forecast forecast) {
    for (Forecast.Entry entry : forecast.entries()) {
      Step step = entry.step();
      for (Outcome outcome : outcomes(forecast, step)) {
        String name =
            step.name() + (outcome.name().equals(step.name()) ? "" : "." + outcome.name());
        console()
            .result(
                Style.BOLD.on(name),
                Style.PLAIN.on(outcome.dataset() == null ? "" : " -> " + outcome.dataset()));
        console()
            .result(
                outcome.schema() == null
                    ? Style.DIM.on("  (known when it runs)")
                    : Style.PLAIN.on("  " + outcome.schema()));
      }
    }
    console().result("");
  }

  private void showActions(Forecast forecast) {
    Grid grid = new Grid("transform", "engine", "action", "reason");
    for (Forecast.Entry entry : forecast.entries()) {
      Style style =
          switch (entry.action()) {
            case CURRENT -> Style.DIM;
            case SNAPSHOT, INCREMENTAL, MAINTAIN, AFTER_UPSTREAM -> Style.GREEN;
            case STOP -> Style.RED;
          };
      grid.add(
          entry.step().name(),
          entry.step().engine().name(),
          style.on(action(entry)),
          entry.reason().lines().findFirst().orElse("").replace(" To go on:", ""));
    }
    console().result(grid);
    for (Forecast.Entry entry : forecast.entries()) {
      if (entry.reason().lines().count() > 1) {
        console().result("");
        console().result("To go on with " + entry.step().name() + ":");
        entry.reason().lines().skip(1).forEach(console()::result);
      }
    }
  }

  private static Object document(Forecast forecast) {
    return object(
        "warnings", forecast.plan().warnings(),
        "transforms",
            forecast.entries().stream().map(entry -> transform(forecast, entry)).toList());
  }

  private static Object transform(Forecast forecast, Forecast.Entry entry) {
    Step step = entry.step();
    return object(
        "name",
        step.name(),
        "pipeline",
        step.pipeline(),
        "description",
        step.definition().description(),
        "tags",
        step.definition().tags(),
        "engine",
        step.engine().name(),
        "action",
        action(entry),
        "reason",
        entry.reason(),
        "upstream",
        step.upstream().stream().map(Step::name).toList(),
        "outputs",
        outcomes(forecast, step).stream()
            .map(
                out ->
                    object(
                        "name",
                        out.name(),
                        "dataset",
                        out.dataset(),
                        "schema",
                        Json.schema(out.schema())))
            .toList(),
        "warnings",
        entry.warnings(),
        "waysOn",
        entry.waysOn().stream().map(way -> way.name().toLowerCase(Locale.ROOT)).toList());
  }

  private static List<Outcome> outcomes(Forecast forecast, Step step) {
    Map<String, Plan> plans = forecast.plan().outputs().getOrDefault(step, Map.of());
    List<Outcome> outcomes = new ArrayList<>();
    for (OutputSpec output : step.definition().outputs()) {
      Plan plan = plans.get(output.name());
      if (output.delivery() != OutputSpec.Delivery.VALUE) {
        StoreSpec store = output.store();
        Schema rows = plan == null ? null : plan.schema();
        outcomes.add(
            store == null
                ? new Outcome(output.name(), null, rows)
                : new Outcome(
                    output.name(),
                    store.dataset(),
                    rows == null ? null : StoredColumns.of(store, rows)));
      }
    }
    return outcomes;
  }

  private static String action(Forecast.Entry entry) {
    return entry.action().name().toLowerCase(Locale.ROOT);
  }
}
