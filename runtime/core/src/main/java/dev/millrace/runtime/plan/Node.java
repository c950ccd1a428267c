package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.EngineProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A transform in the graph of all pipelines, which planning fills in until it is a step. */
final class Node implements Step {
  /** Every transform that this one reads or depends on, whether or not it is in the run. */
  final Set<Node> parents = new LinkedHashSet<>();

  final Set<Node> children = new LinkedHashSet<>();

  /** Those of {@link #parents} that {@code depends} names. */
  final Set<Node> awaited = new LinkedHashSet<>();

  /** By input name, the transform that makes the input. */
  final Map<String, Node> producers = new HashMap<>();

  final Map<String, Binding> bindings = new LinkedHashMap<>();
  final Map<String, Object> values = new LinkedHashMap<>();
  final List<Problem> problems = new ArrayList<>();
  boolean selected;
  boolean named;

  /** Whether it is a step of the run, selected or pulled in. */
  boolean included;

  @Nullable EngineProvider provider;

  private final String pipeline;
  private final TransformDefinition definition;
  private final StepKeys keys;
  private DryCall.@Nullable Result dryCall;

  Node(String pipeline, TransformDefinition definition, StepKeys keys) {
    this.pipeline = pipeline;
    this.definition = definition;
    this.keys = keys;
  }

  void follow(Node parent) {
    parents.add(parent);
    parent.children.add(this);
  }

  void reject(String message) {
    problems.add(Problem.of(definition, message));
  }

  /** The name, with its pipeline when that is not the reader's. */
  String nameFor(Node reader) {
    return pipeline.equals(reader.pipeline) ? name() : name() + " of pipeline '" + pipeline + "'";
  }

  /** The name and, where known, the place. */
  String placeFor(Node reader) {
    return nameFor(reader) + origin().map(place -> " (" + place + ")").orElse("");
  }

  @Override
  public String pipeline() {
    return pipeline;
  }

  @Override
  public TransformDefinition definition() {
    return definition;
  }

  @Override
  public EngineProvider engine() {
    return requireNonNull(provider, "A graph with problems may lack engines");
  }

  @Override
  public Map<String, Binding> inputs() {
    return Collections.unmodifiableMap(bindings);
  }

  @Override
  public List<Step> upstream() {
    return inRun(parents);
  }

  @Override
  public List<Step> depends() {
    return inRun(awaited);
  }

  @Override
  public boolean isNamed() {
    return named;
  }

  @Override
  public boolean hasReadersLeftOut() {
    return children.stream()
        .anyMatch(
            child ->
                !child.included
                    && child.bindings.values().stream()
                        .anyMatch(
                            binding ->
                                binding instanceof Binding.FromResult from && from.step() == this));
  }

  private static List<Step> inRun(Set<Node> nodes) {
    return nodes.stream().filter(node -> node.included).map(Step.class::cast).toList();
  }

  @Override
  public Map<String, Object> params() {
    return Collections.unmodifiableMap(values);
  }

  @Override
  public String buildKey() {
    return keys.build(this).hash();
  }

  @Override
  public String codeKey() {
    return keys.code(this).hash();
  }

  @Override
  public Optional<String> planKey() {
    return keys.plan(this);
  }

  @Override
  public Optional<Map<String, Plan>> plansOver(Function<Binding, Plan> inputs) {
    return planKey().flatMap(key -> WholePlans.of(this, inputs));
  }

  @Override
  public String checksKey() {
    return keys.checks(this).hash();
  }

  @Override
  public Optional<String> conditionKey(Expr condition) {
    return keys.condition(this, condition);
  }

  @Override
  public boolean checksUseClock() {
    return keys.checks(this).usesClock();
  }

  @Override
  public boolean usesState() {
    return keys.usesState(this);
  }

  @Override
  public Optional<String> outsideInput() {
    return keys.code(this).outsideInput();
  }

  @Override
  public boolean collectsRows() {
    return keys.code(this).collectsRows();
  }

  @Override
  public boolean usesClock() {
    return keys.usesClock(this);
  }

  /** Calls the transform on empty frames with these schemas, unless that was the last call. */
  synchronized DryCall.Result dryCall(Map<String, Schema> inputs) {
    if (dryCall == null || !dryCall.schemas().equals(inputs)) {
      dryCall = DryCall.make(this, inputs);
    }
    return dryCall;
  }

  synchronized Optional<DryCall.Result> lastDryCall() {
    return Optional.ofNullable(dryCall);
  }

  @Override
  public Optional<String> alwaysRuns() {
    return keys.alwaysRuns(this);
  }

  @Override
  public String toString() {
    return name();
  }
}
