package dev.millrace.runtime;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.runtime.decide.Request;
import dev.millrace.runtime.decide.StateRules;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.deliver.Deliveries;
import dev.millrace.runtime.deliver.Sink;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.plan.Graph;
import dev.millrace.runtime.plan.PlanRequest;
import dev.millrace.runtime.plan.PlanRequest.Purpose;
import dev.millrace.runtime.plan.Planner;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.plan.Problem;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.run.Forecaster;
import dev.millrace.runtime.run.PinnedData;
import dev.millrace.runtime.run.Release;
import dev.millrace.runtime.run.RunContext;
import dev.millrace.runtime.run.Scheduler;
import dev.millrace.runtime.run.StoredChecks;
import dev.millrace.runtime.store.NamedStates;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a request from its options, through planning, to the scheduler. */
record Runner(Settings settings, Workspace workspace) {

  Forecast plan(RunOptions options) {
    PinnedData pins = pins();
    Graph graph = resolve(options, runPurpose(), pins);
    Optional<Forecaster> forecaster = forecast(graph, pins, request(options, null));
    RunPlan plan = Planner.check(graph, step -> true);
    Deliveries.checkKeys(plan);
    RunPlan called =
        new RunPlan(Sink.others(plan.steps()), plan.inputs(), plan.outputs(), plan.warnings());
    return workspace.deliveries(options).forecast(plan, forecaster.orElseThrow().over(called));
  }

  RunResult run(RunOptions options, @Nullable DatasetName release) {
    workspace.recover();
    PinnedData planned = pins();
    Graph graph = resolve(options, runPurpose(), planned);
    Request request = request(options, release);
    Optional<Forecaster> forecaster = forecast(graph, planned, request);
    RunPlan plan =
        Planner.check(
            graph,
            step ->
                Sink.of(step).isEmpty() && forecaster.map(found -> found.isDue(step)).orElse(true));
    Deliveries.checkKeys(plan);
    return workspace.exclusively(
        checkLock -> {
          // Another writer may have been at work since planning, so everything is looked at again.
          PinnedData pins = planned.over(workspace.warehouse);
          pins.releaseSources();
          RunContext run = context(false, graph, request, pins, checkLock);
          return Scheduler.run(
              run,
              plan,
              settings.inMemory ? null : workspace.root(settings.branch),
              Sink.others(plan.steps()),
              ended -> workspace.handOver(run, plan.steps(), options, ended));
        });
  }

  RunResult release(DatasetName quarantine) {
    for (Step step : resolve(RunOptions.ALL, Purpose.DESCRIBE, pins()).steps()) {
      if (step.definition().datasets().contains(quarantine)) {
        DatasetName releasable = Release.of(step, quarantine).quarantine();
        return run(RunOptions.ALL.inPipeline(step.pipeline()).selecting(step.name()), releasable);
      }
    }
    throw new MillraceException(
        "No check sends rows to '%s'. To release the rows of a check that was removed, put it back with a condition that they pass."
            .formatted(quarantine));
  }

  RunResult preview(RunOptions options) {
    PinnedData planned = pins();
    Graph graph = resolve(options, Purpose.PREVIEW, planned);
    RunPlan plan = Planner.check(graph, step -> true);
    Set<DatasetName> written =
        plan.steps().stream()
            .flatMap(step -> step.definition().datasets().stream())
            .collect(Collectors.toSet());
    PinnedData pins = planned.over(workspace.warehouse.previewing(written));
    return Scheduler.run(
        context(true, graph, request(options, null), pins, () -> {}),
        plan,
        null,
        plan.steps(),
        ended -> ended);
  }

  RunResult check(RunOptions options) {
    PinnedData pins = pins();
    Graph graph = resolve(options, Purpose.DESCRIBE, pins);
    RunPlan plan = Planner.check(graph, step -> false);
    return StoredChecks.judge(
        context(true, graph, request(options, null), pins, () -> {}), Sink.others(plan.steps()));
  }

  Lineage lineage(RunOptions options) {
    return Lineage.of(Planner.check(resolve(options, Purpose.DESCRIBE, pins()), step -> true));
  }

  private PinnedData pins() {
    return new PinnedData(workspace.sources, workspace.warehouse);
  }

  private Purpose runPurpose() {
    return settings.inMemory ? Purpose.RUN_IN_MEMORY : Purpose.RUN;
  }

  private Graph resolve(RunOptions options, Purpose purpose, PinnedData pins) {
    return Planner.resolve(
        new PlanRequest(
            PublicNames.spare(workspace.declare(purpose, options), workspace.secrets),
            options.pipeline(),
            purpose,
            settings.branch != null,
            options.select(),
            options.exclude(),
            options.engine(),
            settings.engine,
            settings.params,
            settings.projectParams,
            settings.effectiveSources(),
            settings.standIns.keySet(),
            workspace.catalog,
            new PinnedCatalog(pins)));
  }

  private Request request(RunOptions options, @Nullable DatasetName release) {
    if ((options.keepRows() || options.restate() != null) && options.select().isEmpty()) {
      throw new PlanningException(
          "the run",
          List.of(
              Problem.of(
                  "--keep-rows and --restate need --select with the name of a transform or a dataset.")));
    }
    String command =
        settings.command != null
            ? settings.command
            : "millrace run"
                + (settings.branch == null ? "" : " --branch " + WayOn.quote(settings.branch));
    return new Request(
        options.force(),
        options.fullRefresh(),
        options.keepRows(),
        options.restate(),
        release,
        options.maintain(),
        command);
  }

  /** None for a graph with problems. */
  private Optional<Forecaster> forecast(Graph graph, PinnedData pins, Request request) {
    if (!graph.problems().isEmpty()) {
      return Optional.empty();
    }
    // Keys cover the state of the user's objects, so they are taken before any transform is called.
    List<Step> storing =
        graph.steps().stream().filter(step -> !step.definition().datasets().isEmpty()).toList();
    storing.forEach(Step::buildKey);
    Forecaster forecaster =
        new Forecaster(Sink.others(graph.steps()), pins, states(graph, request), workspace.secrets);
    storing.stream().filter(forecaster::isDue).forEach(Step::codeKey);
    return Optional.of(forecaster);
  }

  private StateRules states(Graph graph, Request request) {
    Set<String> declared =
        graph.request().pipelines().stream()
            .flatMap(
                pipeline ->
                    pipeline.transforms().stream()
                        .map(transform -> NamedStates.nameOf(pipeline.name(), transform.name())))
            .collect(Collectors.toSet());
    return new StateRules(workspace.warehouse, declared, request);
  }

  private RunContext context(
      boolean preview, Graph graph, Request request, PinnedData pins, Runnable checkLock) {
    return new RunContext(
        preview,
        settings.clock.instant(),
        settings.branch,
        states(graph, request),
        pins,
        workspace.engines,
        workspace.events,
        workspace.secrets,
        settings.resources,
        settings.classLoader,
        checkLock);
  }
}
