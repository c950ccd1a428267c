package dev.millrace.runtime.deliver;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.plan.Problem;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.run.Failures;
import dev.millrace.runtime.run.Forecast;
import dev.millrace.runtime.run.RunContext;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.sink.Targets;
import dev.millrace.runtime.store.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Forecasts and makes the deliveries of one request.
 *
 * @param forced whether to send all rows, even to a sink that is current
 */
public record Deliveries(Targets targets, Warehouse warehouse, Secrets secrets, boolean forced) {
  /** Fails if a key is no column of the rows that the plan is about to store. */
  public static void checkKeys(RunPlan plan) {
    List<Problem> problems = new ArrayList<>();
    for (Step step : plan.steps()) {
      Sink.of(step)
          .ifPresent(
              sink ->
                  step.upstream().stream()
                      .flatMap(writer -> planned(plan, writer, sink.dataset()))
                      .forEach(
                          schema -> {
                            try {
                              Delivery.keys(sink, schema);
                            } catch (MillraceException e) {
                              problems.add(
                                  Problem.of(step.definition(), String.valueOf(e.getMessage())));
                            }
                          }));
    }
    if (!problems.isEmpty()) {
      throw new PlanningException("the sinks", problems);
    }
  }

  private static Stream<Schema> planned(RunPlan plan, Step writer, DatasetName dataset) {
    Map<String, Plan> plans = plan.outputs().getOrDefault(writer, Map.of());
    return writer.definition().outputs().stream()
        .flatMap(
            output -> {
              StoreSpec store = output.store();
              Plan rows = plans.get(output.name());
              return store != null && rows != null && store.dataset().equals(dataset)
                  ? Stream.of(StoredColumns.of(store, rows.schema()))
                  : Stream.empty();
            });
  }

  /** The forecast of the other steps, with that of the plan's sinks after it. */
  public Forecast forecast(RunPlan plan, Forecast others) {
    List<Forecast.Entry> entries = new ArrayList<>(others.entries());
    plan.steps()
        .forEach(
            step -> Sink.of(step).ifPresent(sink -> entries.add(forecast(step, sink, others))));
    return new Forecast(plan, entries);
  }

  private Forecast.Entry forecast(Step step, Sink sink, Forecast others) {
    Optional<Forecast.Entry> writer =
        others.entries().stream()
            .filter(
                entry ->
                    step.upstream().contains(entry.step())
                        && entry.action() != Forecast.Action.CURRENT)
            .findFirst();
    if (writer.isPresent()) {
      return entry(
          step,
          Forecast.Action.AFTER_UPSTREAM,
          "it is decided after " + writer.get().step().name() + " has run");
    }
    try {
      Shipment shipment = decide(sink).map(Delivery::shipment).orElseGet(() -> unbuilt(sink));
      return entry(
          step,
          shipment instanceof Shipment.None
              ? Forecast.Action.CURRENT
              : shipment instanceof Shipment.Whole
                  ? Forecast.Action.SNAPSHOT
                  : Forecast.Action.INCREMENTAL,
          shipment.reason());
    } catch (MillraceException e) {
      return entry(step, Forecast.Action.STOP, String.valueOf(e.getMessage()));
    }
  }

  private Forecast.Entry entry(Step step, Forecast.Action action, String reason) {
    return new Forecast.Entry(step, action, secrets.mask(reason), List.of(), List.of());
  }

  /** Delivers one sink after another. One that fails holds up no other. */
  public List<TransformResult> run(RunContext run, List<Step> steps, List<TransformResult> others) {
    List<TransformResult> results = new ArrayList<>();
    for (Step step : steps) {
      Sink.of(step)
          .ifPresent(
              sink -> {
                TransformResult result =
                    held(step, others).orElseGet(() -> deliver(run, step, sink));
                run.events().emit(new RunEvent.TransformFinished(step, result));
                results.add(result);
              });
    }
    return results;
  }

  private Optional<TransformResult> held(Step step, List<TransformResult> others) {
    if (Thread.currentThread().isInterrupted()) {
      return Optional.of(idle(step, Status.UPSTREAM_FAILED, "the run was cancelled", List.of()));
    }
    return others.stream()
        .filter(
            other ->
                step.upstream().stream()
                    .anyMatch(
                        writer ->
                            writer.name().equals(other.name())
                                && writer.pipeline().equals(other.pipeline())))
        .filter(writer -> writer.status().isFailure())
        .findFirst()
        .map(
            writer ->
                idle(
                    step,
                    Status.UPSTREAM_FAILED,
                    writer.status() == Status.FAILED ? writer.name() + " failed" : writer.reason(),
                    List.of()));
  }

  private TransformResult deliver(RunContext run, Step step, Sink sink) {
    Instant started = Instant.now();
    try {
      Delivery delivery = decide(sink).orElse(null);
      if (delivery == null) {
        return idle(step, Status.CURRENT, unbuilt(sink).reason(), List.of());
      }
      Shipment shipment = delivery.shipment();
      if (shipment instanceof Shipment.None) {
        return idle(step, Status.CURRENT, shipment.reason(), output(sink, delivery, 0));
      }
      run.events()
          .emit(
              new RunEvent.TransformStarted(
                  step,
                  started,
                  shipment instanceof Shipment.Changes,
                  secrets.mask(shipment.reason())));
      run.checkLock().run();
      Delivery.Sent sent = delivery.send(plan -> run.engines().get(step.engine()).rows(plan));
      return result(
          step,
          Status.SUCCEEDED,
          sent.incremental(),
          sent.reason(),
          started,
          output(sink, delivery, sent.rows()),
          null);
    } catch (RuntimeException e) {
      return result(
          step,
          Status.FAILED,
          false,
          "it could not deliver to " + sink.spec().place(),
          started,
          List.of(),
          Failures.of(e, secrets));
    }
  }

  private Optional<Delivery> decide(Sink sink) {
    return warehouse
        .state(sink.dataset())
        .readable()
        .map(table -> Delivery.decide(sink, table, targets, forced));
  }

  private static Shipment unbuilt(Sink sink) {
    return new Shipment.None(sink.dataset() + " has no version yet");
  }

  private static List<OutputResult> output(Sink sink, Delivery delivery, long rows) {
    return List.of(
        new OutputResult(
            sink.dataset(), delivery.table().version(), rows, delivery.table().schema()));
  }

  private TransformResult idle(
      Step step, Status status, String reason, List<OutputResult> outputs) {
    return result(step, status, false, reason, Instant.now(), outputs, null);
  }

  private TransformResult result(
      Step step,
      Status status,
      boolean incremental,
      String reason,
      Instant started,
      List<OutputResult> outputs,
      @Nullable Failure failure) {
    int tries = status == Status.SUCCEEDED || status == Status.FAILED ? 1 : 0;
    return new TransformResult(
        step.pipeline(),
        step.name(),
        step.engine().name(),
        status,
        incremental,
        secrets.mask(reason),
        started,
        Duration.between(started, Instant.now()),
        tries,
        outputs,
        List.of(),
        List.of(),
        failure);
  }
}
