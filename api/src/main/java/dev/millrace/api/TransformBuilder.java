package dev.millrace.api;

import dev.millrace.api.frame.Frame;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Declares a transform without annotations, as in a loop. A mistake is not thrown here: planning
 * reports it along with all others.
 *
 * <p>With no output declared, the transform returns one frame, which is not stored.
 */
public final class TransformBuilder {
  private static final Compute MISSING = arguments -> null;

  final String name;
  final Set<String> tags = new LinkedHashSet<>();
  final Set<String> depends = new LinkedHashSet<>();
  final List<InputSpec> inputs = new ArrayList<>();
  final List<OutputSpec> outputs = new ArrayList<>();
  final Map<String, Class<?>> inputTypes = new HashMap<>();
  final Map<String, Class<?>> outputTypes = new HashMap<>();
  final Map<DatasetName, Map<String, String>> columnDescriptions = new HashMap<>();
  final List<ParamSpec> params = new ArrayList<>();
  final List<CheckSpec> checks = new ArrayList<>();
  final List<Method> checkMethods = new ArrayList<>();
  final List<DatasetName> sourceQuarantines = new ArrayList<>();
  final List<Hook> onSuccess = new ArrayList<>();
  final List<Hook> onFailure = new ArrayList<>();
  final List<String> problems = new ArrayList<>();
  String description = "";
  String frameType = Frame.class.getName();
  Compute compute = MISSING;
  @Nullable String engine;
  @Nullable IncrementalSpec incremental;
  @Nullable Duration timeout;
  @Nullable DeclaringMethod method;
  @Nullable String origin;
  @Nullable CodeText text;
  boolean always;
  boolean takesContext;
  int retries;

  private final List<RequestedChecks> requestedChecks = new ArrayList<>();
  private boolean noResult;

  TransformBuilder(String name) {
    this.name = name;
  }

  public TransformBuilder description(String text) {
    description = text;
    return this;
  }

  /** Says what a column of the stored output with this alias holds. */
  public TransformBuilder describeColumn(String alias, String column, String text) {
    columnDescriptions
        .computeIfAbsent(new DatasetName(alias), unused -> new LinkedHashMap<>())
        .put(column, text);
    return this;
  }

  public TransformBuilder tags(String... added) {
    tags.addAll(List.of(added));
    return this;
  }

  /** Pins the transform to an engine. */
  public TransformBuilder engine(String engineName) {
    engine = engineName;
    return this;
  }

  /** Names transforms that must end first, although no rows come from them. */
  public TransformBuilder depends(String... transforms) {
    depends.addAll(List.of(transforms));
    return this;
  }

  /** Takes and gives an engine's own frames instead of {@link Frame}s, which pins the engine. */
  public TransformBuilder frameType(Class<?> type) {
    frameType = type.getName();
    return this;
  }

  /** Reads a source or a stored dataset as a frame, which {@link Arguments} has under the alias. */
  public TransformBuilder input(String alias) {
    return input(
        new InputSpec(alias, new InputSpec.ByAlias(alias), InputSpec.Delivery.FRAME, false));
  }

  public TransformBuilder input(InputSpec input) {
    inputs.add(input);
    return this;
  }

  /** Makes the input with this name read something else, as a test does with a stand-in. */
  public TransformBuilder rebind(String input, InputSpec.Ref ref) {
    inputs.replaceAll(
        spec ->
            spec.name().equals(input)
                ? new InputSpec(input, ref, spec.delivery(), spec.snapshot(), spec.changes())
                : spec);
    return this;
  }

  /** Reads another transform's one frame, which {@link Arguments} has under that name. */
  public TransformBuilder inputFrom(String transform) {
    return input(
        new InputSpec(
            transform,
            new InputSpec.ByTransform(transform, null),
            InputSpec.Delivery.FRAME,
            false));
  }

  /** Stores the one returned frame in mode {@link WriteMode#AUTO}. */
  public TransformBuilder output(String alias) {
    return output(StoreSpec.of(new DatasetName(alias), WriteMode.AUTO));
  }

  /** Stores the one returned frame. */
  public TransformBuilder output(StoreSpec store) {
    return output(new OutputSpec(name, OutputSpec.Delivery.FRAME, store));
  }

  public TransformBuilder output(OutputSpec output) {
    outputs.add(output);
    return this;
  }

  /** Says that the transform returns nothing, as a {@code void} method does. */
  public TransformBuilder noResult() {
    noResult = true;
    return this;
  }

  /** Takes a parameter that must be given. */
  public TransformBuilder param(String param, Class<?> type) {
    return param(param, type, null);
  }

  public TransformBuilder param(String param, Class<?> type, @Nullable String defaultValue) {
    ParamSpec spec = new ParamSpec(param, type, defaultValue);
    spec.problem().ifPresentOrElse(problems::add, () -> params.add(spec));
    return this;
  }

  public TransformBuilder incremental() {
    return incremental(IncrementalSpec.DEFAULT);
  }

  public TransformBuilder incremental(IncrementalSpec spec) {
    incremental = spec;
    return this;
  }

  /** Checks each frame output. */
  public TransformBuilder checks(List<Check> added) {
    requestedChecks.add(new RequestedChecks(CheckSpec.Side.OUTPUT, null, List.copyOf(added)));
    return this;
  }

  /** Checks the output with this name or alias. */
  public TransformBuilder outputChecks(String output, List<Check> added) {
    requestedChecks.add(new RequestedChecks(CheckSpec.Side.OUTPUT, output, List.copyOf(added)));
    return this;
  }

  /** Checks the input with this name or alias. */
  public TransformBuilder inputChecks(String input, List<Check> added) {
    requestedChecks.add(new RequestedChecks(CheckSpec.Side.INPUT, input, List.copyOf(added)));
    return this;
  }

  /** Runs even when nothing that Millrace can see has changed. */
  public TransformBuilder always() {
    always = true;
    return this;
  }

  /** Keeps planning from calling the transform on empty frames to learn its schemas. */
  public TransformBuilder takesContext() {
    takesContext = true;
    return this;
  }

  /** How many more times the transform is tried after a failure. */
  public TransformBuilder retries(int times) {
    retries = times;
    return times < 0 ? problem("retries is " + times + ". Give 0 or more.") : this;
  }

  /** How long one try may take. */
  public TransformBuilder timeout(Duration limit) {
    timeout = limit;
    return limit.isNegative() || limit.isZero()
        ? problem("the timeout must be longer than zero. Leave it out for no limit.")
        : this;
  }

  public TransformBuilder onSuccess(Hook hook) {
    onSuccess.add(hook);
    return this;
  }

  public TransformBuilder onFailure(Hook hook) {
    onFailure.add(hook);
    return this;
  }

  public TransformBuilder compute(Compute work) {
    compute = work;
    method = null;
    text = null;
    origin =
        StackWalker.getInstance()
            .walk(frames -> frames.skip(1).findFirst())
            .filter(caller -> caller.getFileName() != null)
            .map(caller -> caller.getFileName() + ":" + caller.getLineNumber())
            .orElse(null);
    return this;
  }

  /** Work that was compiled from {@code source}, and depends on nothing else. */
  public TransformBuilder compute(CodeText source, Compute work) {
    compute(work);
    text = source;
    origin = source.place();
    return this;
  }

  public TransformDefinition build() {
    TransformBuilder done = copy();
    if (outputs.isEmpty() && !noResult) {
      done.output(new OutputSpec(name, OutputSpec.Delivery.FRAME, null));
    }
    if (MISSING.equals(compute)) {
      done.problem("it has no work to do. Give the builder compute(arguments -> ...).");
    }
    for (DatasetName described : columnDescriptions.keySet()) {
      if (outputs.stream()
          .map(OutputSpec::store)
          .noneMatch(store -> store != null && store.dataset().equals(described))) {
        done.problem(
            "it describes columns of '" + described + "', which is not one of its stored outputs.");
      }
    }
    done.requestedChecks.forEach(requested -> requested.addTo(done));
    done.requestedChecks.clear();
    return new TransformDefinition(done);
  }

  /** Notes a mistake in the declaration, for planning to report. */
  public TransformBuilder problem(String message) {
    problems.add(message);
    return this;
  }

  TransformBuilder checkedBy(Method source) {
    checkMethods.add(source);
    return this;
  }

  TransformBuilder copy() {
    TransformBuilder copy = new TransformBuilder(name);
    copy.tags.addAll(tags);
    copy.depends.addAll(depends);
    copy.inputs.addAll(inputs);
    copy.outputs.addAll(outputs);
    copy.inputTypes.putAll(inputTypes);
    copy.outputTypes.putAll(outputTypes);
    columnDescriptions.forEach(
        (dataset, columns) -> copy.columnDescriptions.put(dataset, new LinkedHashMap<>(columns)));
    copy.params.addAll(params);
    copy.checks.addAll(checks);
    copy.checkMethods.addAll(checkMethods);
    copy.sourceQuarantines.addAll(sourceQuarantines);
    copy.requestedChecks.addAll(requestedChecks);
    copy.onSuccess.addAll(onSuccess);
    copy.onFailure.addAll(onFailure);
    copy.problems.addAll(problems);
    copy.description = description;
    copy.frameType = frameType;
    copy.compute = compute;
    copy.engine = engine;
    copy.incremental = incremental;
    copy.timeout = timeout;
    copy.method = method;
    copy.origin = origin;
    copy.text = text;
    copy.always = always;
    copy.takesContext = takesContext;
    copy.retries = retries;
    copy.noResult = noResult;
    return copy;
  }
}
