package dev.millrace.runtime.deliver;

import dev.millrace.api.MillraceException;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.sink.Target;
import dev.millrace.runtime.sink.Targets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.store.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A project's sinks, as they join the graph. */
public record Sinks(
    Map<String, SinkSpec> specs, Targets targets, Warehouse warehouse, EngineCatalog engines) {
  /**
   * The pipelines and the sinks, whose mistakes planning then reports.
   *
   * @param whole false if some pipelines are not loaded, whose sinks are then left out
   */
  public List<PipelineDefinition> addTo(
      List<PipelineDefinition> pipelines, Map<String, SourceSpec> sources, boolean whole) {

    Set<String> written = new TreeSet<>();
    pipelines.stream()
        .flatMap(pipeline -> pipeline.transforms().stream())
        .forEach(
            transform -> transform.datasets().forEach(dataset -> written.add(dataset.alias())));
    sources.values().forEach(source -> source.quarantine().ifPresent(written::add));
    List<PipelineDefinition> all = new ArrayList<>(pipelines);
    Map<String, String> writers = new HashMap<>();
    specs.forEach(
        (name, spec) -> {
          Sink sink = new Sink(name, spec);
          String alias = sink.dataset().alias();
          if (whole || written.contains(alias)) {
            List<String> problems = new ArrayList<>(spec.problems());
            if (problems.isEmpty()) {
              placeProblem(sink, writers).ifPresent(problems::add);
              if (!written.contains(alias)
                  && (sink.dataset().problem().isPresent()
                      || warehouse.latest(sink.dataset()).isEmpty())) {
                problems.add(
                    "no dataset '%s'%s. A sink copies a stored dataset, and no source or unstored result."
                        .formatted(alias, Names.hint(alias, written)));
              }
            }
            all.add(sink.declare(pipelines, engines, problems));
          }
        });
    return all;
  }

  /** A secret place is judged only by the delivery, as it need not be set for other commands. */
  private Optional<String> placeProblem(Sink sink, Map<String, String> writers) {
    if (Secrets.isReferredToBy(sink.spec().address() + sink.spec().place())) {
      return Optional.empty();
    }
    try {
      Target target = targets.open(sink.spec());
      return Optional.ofNullable(writers.putIfAbsent(target.identity(), sink.name()))
          .map(
              other ->
                  "the sink '%s' writes to %s too. Give each its own place."
                      .formatted(other, sink.spec().place()));
    } catch (MillraceException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
