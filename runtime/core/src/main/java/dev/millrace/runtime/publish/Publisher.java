package dev.millrace.runtime.publish;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.spi.Descriptions;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.run.Failures;
import dev.millrace.runtime.run.RunContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes and registers datasets once a run's transforms have ended. What goes wrong fails the
 * dataset's transform, whose rows stay, and the next run tries again.
 *
 * @param registrar null where nothing is registered
 * @param forced whether to look up every entry of the catalog
 */
public record Publisher(
    RunContext run,
    List<Step> steps,
    Describer describer,
    @Nullable Registrar registrar,
    boolean forced) {
  /** Returns the steps' results, with the datasets' versions afterwards. */
  public List<TransformResult> describe(List<TransformResult> results) {
    List<TransformResult> amended = new ArrayList<>(results);
    for (int index = 0; index < steps.size() && !Thread.currentThread().isInterrupted(); index++) {
      TransformDefinition transform = steps.get(index).definition();
      for (DatasetName dataset : transform.datasets()) {
        // Only a catalog's users read a table's own description, so no other table gets a commit
        // for it.
        Descriptions declared =
            new Descriptions(
                registrar == null ? "" : descriptionOf(transform, dataset),
                transform.columnDescriptions(dataset));
        TransformResult result = amended.get(index);
        try {
          OptionalLong version =
              declared.equals(Descriptions.NONE) || result.status().isFailure()
                  ? OptionalLong.empty()
                  : describer.describe(dataset, declared);
          amended.set(
              index, version.isEmpty() ? result : result.withVersion(dataset, version.getAsLong()));
        } catch (RuntimeException e) {
          amended.set(index, result.failedWith(failure(dataset, "described", e)));
        }
      }
    }
    return amended;
  }

  /** Returns the results, which start with those of the steps. */
  public List<TransformResult> register(List<TransformResult> results) {
    if (registrar == null || Thread.currentThread().isInterrupted()) {
      return results;
    }
    Map<DatasetName, Integer> writers = new HashMap<>();
    IntStream.range(0, steps.size())
        .forEach(
            index ->
                steps
                    .get(index)
                    .definition()
                    .datasets()
                    .forEach(dataset -> writers.put(dataset, index)));
    List<TransformResult> amended = new ArrayList<>(results);
    registrar
        .update(
            dataset ->
                forced
                    || (writers.containsKey(dataset)
                        && results.get(writers.get(dataset)).status() == Status.SUCCEEDED),
            dataset ->
                Optional.ofNullable(writers.get(dataset))
                    .map(index -> descriptionOf(steps.get(index).definition(), dataset)))
        .forEach(
            (dataset, cause) -> {
              Failure failure = failure(dataset, "registered", cause);
              Integer writer = writers.get(dataset);
              if (writer == null || amended.get(writer).status().isFailure()) {
                run.events().emit(new RunEvent.Notice(failure.message()));
              } else {
                amended.set(writer, amended.get(writer).failedWith(failure));
              }
            });
    return amended;
  }

  /** A quarantine holds other rows than its transform's description says. */
  private static String descriptionOf(TransformDefinition transform, DatasetName dataset) {
    return transform.outputs().stream()
            .map(OutputSpec::store)
            .anyMatch(store -> store != null && store.dataset().equals(dataset))
        ? transform.description()
        : "";
  }

  private Failure failure(DatasetName dataset, String verb, RuntimeException cause) {
    return Failures.of(
        new MillraceException(
            "'%s' keeps its rows, but could not be %s: %s"
                .formatted(dataset, verb, cause.getMessage()),
            cause),
        run.secrets());
  }
}
