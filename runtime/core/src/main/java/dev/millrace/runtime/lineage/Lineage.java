package dev.millrace.runtime.lineage;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.lineage.Influence.Role;
import dev.millrace.runtime.lineage.Vertex.Kind;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.RunPlan;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.plan.StoredColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The graph of a plan's transforms and rows. Every transform has dataset lineage; those whose plans
 * were learned have column lineage too.
 */
public final class Lineage {
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Object, Vertex> byKey = new HashMap<>();
  private final Map<Vertex, List<Influence>> incoming = new HashMap<>();
  private final Map<Vertex, List<Influence>> outgoing = new HashMap<>();

  private Lineage() {}

  public static Lineage of(RunPlan plan) {
    Lineage lineage = new Lineage();
    Map<String, Long> namesakes =
        plan.steps().stream().collect(Collectors.groupingBy(Step::name, Collectors.counting()));
    for (Step step : plan.steps()) {
      String name =
          namesakes.getOrDefault(step.name(), 0L) > 1
              ? step.pipeline() + "." + step.name()
              : step.name();
      lineage.add(
          step,
          name,
          plan.inputs().getOrDefault(step, Map.of()),
          plan.outputs().getOrDefault(step, Map.of()));
    }
    return lineage;
  }

  /** Each after those that lead to it. The edges are their {@link Vertex#before}. */
  public List<Vertex> vertices() {
    return Collections.unmodifiableList(vertices);
  }

  /** The transform of one of the plan's steps. */
  public Vertex of(Step step) {
    return requireNonNull(byKey.get(step));
  }

  /** What one of a step's inputs reads. */
  public Vertex of(Binding binding) {
    return requireNonNull(byKey.get(binding));
  }

  /** The columns, one transform upstream, that feed or shape these rows. */
  public List<Influence> influencesOn(Vertex rows) {
    return Collections.unmodifiableList(incoming.getOrDefault(rows, List.of()));
  }

  /** The parts that the columns of these rows play, one transform downstream. */
  public List<Influence> influencesOf(Vertex rows) {
    return Collections.unmodifiableList(outgoing.getOrDefault(rows, List.of()));
  }

  /**
   * Follows a column, written as {@code ALIAS.COLUMN}, up to its sources and down to all that it
   * reaches. Fails with a {@link MillraceException} if there is no such column.
   */
  public Trace trace(String column) {
    return Trace.of(this, column);
  }

  private void add(Step step, String name, Map<String, Plan> scans, Map<String, Plan> plans) {
    Map<String, Vertex> inputs = new LinkedHashMap<>();
    step.inputs().forEach((input, binding) -> inputs.put(input, read(binding)));
    Map<Plan, Vertex> scanned = new HashMap<>();
    scans.forEach((input, scan) -> scanned.put(scan, requireNonNull(inputs.get(input))));
    Vertex transform = vertex(step, Kind.TRANSFORM, name);
    transform.step = step;
    Stream.concat(inputs.values().stream(), step.depends().stream().map(this::of))
        .distinct()
        .forEach(from -> link(from, transform));
    for (DatasetName dataset : step.definition().datasets()) {
      made(transform, vertex(new Binding.FromDataset(dataset), Kind.DATASET, dataset.alias()));
    }
    List<OutputSpec> outputs = step.definition().outputs();
    for (OutputSpec output : outputs) {
      StoreSpec store = output.store();
      Vertex rows =
          store != null
              ? of(new Binding.FromDataset(store.dataset()))
              : made(
                  transform,
                  vertex(
                      new Binding.FromResult(step, output.name()),
                      Kind.RESULT,
                      outputs.size() == 1 ? name : name + "." + output.name()));
      Plan plan = plans.get(output.name());
      if (plan != null) {
        addColumns(plan, store, scanned, rows);
      }
    }
  }

  private void addColumns(
      Plan plan, @Nullable StoreSpec store, Map<Plan, Vertex> inputs, Vertex rows) {
    for (Plan node : plan.nodes()) {
      Vertex input = node instanceof Plan.Scan ? inputs.get(node) : null;
      if (input != null && input.schema == null) {
        input.schema = node.schema();
      }
    }
    rows.schema = store == null ? plan.schema() : StoredColumns.of(store, plan.schema());
    rows.hasColumnLineage = true;
    PlanColumns columns = new PlanColumns(plan);
    KeySpec keys = store == null ? KeySpec.NONE : store.keys();
    Set<Influence> found = new LinkedHashSet<>();
    for (int index = 0; index < plan.schema().size(); index++) {
      String name = plan.schema().field(index).name();
      columns
          .feeding(index)
          .forEach(
              (origin, role) -> {
                Vertex from = inputs.get(origin.input());
                if (from == null) {
                  return;
                }
                boolean deletes = name.equalsIgnoreCase(keys.deleteWhen());
                found.add(
                    new Influence(
                        from,
                        origin.column(),
                        deletes ? Role.FILTERED : role,
                        rows,
                        deletes ? null : name));
                if (store != null
                    && store.mode() == WriteMode.HISTORY
                    && name.equalsIgnoreCase(keys.orderBy())) {
                  Stream.of(keys.validFrom(), keys.validTo())
                      .forEach(
                          added ->
                              found.add(
                                  new Influence(
                                      from, origin.column(), Role.COMPUTED, rows, added)));
                }
              });
    }
    for (PlanColumns.Use use : columns.shaping) {
      Vertex from = inputs.get(use.origin().input());
      if (from != null) {
        found.add(new Influence(from, use.origin().column(), use.role(), rows, null));
      }
    }
    incoming.put(rows, List.copyOf(found));
    found.forEach(
        influence ->
            outgoing.computeIfAbsent(influence.from(), from -> new ArrayList<>()).add(influence));
  }

  private Vertex read(Binding binding) {
    if (binding instanceof Binding.FromSource source) {
      return vertex(binding, Kind.SOURCE, source.alias());
    }
    return binding instanceof Binding.FromDataset stored
        ? vertex(binding, Kind.DATASET, stored.dataset().alias())
        : of(binding);
  }

  private Vertex vertex(Object key, Kind kind, String name) {
    return byKey.computeIfAbsent(
        key,
        unused -> {
          vertices.add(new Vertex("n" + vertices.size(), kind, name));
          return vertices.get(vertices.size() - 1);
        });
  }

  private static Vertex made(Vertex transform, Vertex rows) {
    rows.step = transform.step;
    link(transform, rows);
    return rows;
  }

  private static void link(Vertex from, Vertex to) {
    from.after.add(to);
    to.before.add(from);
  }
}
