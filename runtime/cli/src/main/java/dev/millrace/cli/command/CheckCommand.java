package dev.millrace.cli.command;

import dev.millrace.api.Check;
import dev.millrace.cli.console.Grid;
import dev.millrace.cli.console.RunDocument;
import dev.millrace.cli.console.Span;
import dev.millrace.cli.console.Style;
import dev.millrace.cli.console.Summary;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description = "Judge the checks on the stored rows. Nothing is built.",
    footer = "  millrace check examples/shop --engine local")
final class CheckCommand extends EngineCommand {
  @Override
  int execute(Millrace millrace) {
    RunResult result = millrace.check(selection());
    Grid grid = new Grid("transform", "check", "on", "outcome", "detail");
    for (TransformResult transform : result.transforms()) {
      for (CheckResult check : transform.checks()) {
        grid.add(transform.name(), check.name(), check.target(), outcome(check), check.message());
      }
    }
    if (result.transforms().isEmpty()) {
      console().message("No transform has a check.");
    }
    show(RunDocument.of(result, List.of()), grid);
    new Summary(console(), result, false).showTrouble(verbose);
    return result.succeeded() ? ExitStatus.DONE : ExitStatus.FAILED;
  }

  private static Span outcome(CheckResult check) {
    if (check.passed()) {
      return Style.GREEN.on("passed");
    }
    return check.action() == Check.Action.FAIL ? Style.RED.on("failed") : Style.YELLOW.on("warned");
  }
}
