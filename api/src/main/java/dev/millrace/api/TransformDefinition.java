package dev.millrace.api;

import dev.millrace.api.frame.Frame;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One immutable transform, whether it was declared by annotations or by the builder. */
public final class TransformDefinition {
  private final TransformBuilder declared;

  /** The builder is this object's own from now on. */
  TransformDefinition(TransformBuilder declared) {
    this.declared = declared;
  }

  public static TransformBuilder builder(String name) {
    return new TransformBuilder(name);
  }

  /** A builder that starts as a copy of this transform. */
  public TransformBuilder toBuilder() {
    return declared.copy();
  }

  public String name() {
    return declared.name;
  }

  public String description() {
    return declared.description;
  }

  /** By column, what the declaration says of a dataset that it stores. */
  public Map<String, String> columnDescriptions(DatasetName dataset) {
    return Collections.unmodifiableMap(declared.columnDescriptions.getOrDefault(dataset, Map.of()));
  }

  public Set<String> tags() {
    return Collections.unmodifiableSet(declared.tags);
  }

  /** The engine that the declaration names. An engine's own {@link #frameType} pins it too. */
  public Optional<String> engine() {
    return Optional.ofNullable(declared.engine);
  }

  /** The names of transforms that must end first, although no rows come from them. */
  public List<String> depends() {
    return List.copyOf(declared.depends);
  }

  /** The class name of the frames in the signature: {@link Frame}'s, or an engine's own. */
  public String frameType() {
    return declared.frameType;
  }

  /** Whether its frames are the portable {@link Frame}. */
  public boolean isPortable() {
    return declared.frameType.equals(Frame.class.getName());
  }

  public List<InputSpec> inputs() {
    return Collections.unmodifiableList(declared.inputs);
  }

  public List<OutputSpec> outputs() {
    return Collections.unmodifiableList(declared.outputs);
  }

  /** The Java type of an input that is a value and not a frame. */
  public Class<?> valueType(InputSpec input) {
    return declared.inputTypes.getOrDefault(input.name(), Object.class);
  }

  /** The Java type of an output that is a value and not a frame. */
  public Class<?> valueType(OutputSpec output) {
    return declared.outputTypes.getOrDefault(output.name(), Object.class);
  }

  public List<ParamSpec> params() {
    return Collections.unmodifiableList(declared.params);
  }

  /** By input or output. */
  public List<CheckSpec> checks() {
    return Collections.unmodifiableList(declared.checks);
  }

  /** The {@link Checks} methods that made its checks. */
  public List<Method> checkMethods() {
    return Collections.unmodifiableList(declared.checkMethods);
  }

  public Optional<IncrementalSpec> incremental() {
    return Optional.ofNullable(declared.incremental);
  }

  /** Whether it runs even when nothing has changed. */
  public boolean always() {
    return declared.always;
  }

  /**
   * Whether it is declared to take the {@link TransformContext}, so that planning never calls it.
   */
  public boolean takesContext() {
    return declared.takesContext;
  }

  /** How many more times a failed transform is tried. */
  public int retries() {
    return declared.retries;
  }

  /** How long one try may take. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(declared.timeout);
  }

  public List<Hook> onSuccess() {
    return Collections.unmodifiableList(declared.onSuccess);
  }

  public List<Hook> onFailure() {
    return Collections.unmodifiableList(declared.onFailure);
  }

  public Compute compute() {
    return declared.compute;
  }

  /** The annotated method behind {@link #compute}, unless the builder was given a lambda. */
  public Optional<DeclaringMethod> method() {
    return Optional.ofNullable(declared.method);
  }

  /**
   * Where the builder was given its lambda, such as {@code Shop.java:31}. The line of a {@link
   * #method} is in its class file, which only the runtime reads.
   */
  public Optional<String> origin() {
    return Optional.ofNullable(declared.origin);
  }

  /** The text that {@link #compute} was compiled from, unless it is Java. */
  public Optional<CodeText> text() {
    return Optional.ofNullable(declared.text);
  }

  /**
   * Whether it has no input, and may yet give other rows in each run, as a constant query cannot.
   */
  public boolean fetches() {
    return inputs().isEmpty() && text().map(CodeText::usesClock).orElse(true);
  }

  /** What is wrong with the declaration, each with its remedy. Planning reports these. */
  public List<String> problems() {
    return Collections.unmodifiableList(declared.problems);
  }

  /**
   * Every dataset that the transform writes: its stored outputs, their change logs and its
   * quarantines.
   */
  public List<DatasetName> datasets() {
    Set<DatasetName> datasets = new LinkedHashSet<>();
    for (OutputSpec output : outputs()) {
      if (output.store() != null) {
        datasets.add(output.store().dataset());
        output.store().changeLog().ifPresent(datasets::add);
      }
    }
    datasets.addAll(quarantines());
    return List.copyOf(datasets);
  }

  /**
   * This transform as the writer of a source's bad rows. Planning calls this for {@code badRows}.
   */
  public TransformDefinition quarantining(DatasetName badRows) {
    TransformBuilder more = declared.copy();
    more.sourceQuarantines.add(badRows);
    return new TransformDefinition(more);
  }

  /** The datasets to which its checks and its sources send rejected rows, each once. */
  public List<DatasetName> quarantines() {
    Set<DatasetName> quarantines = new LinkedHashSet<>();
    for (CheckSpec spec : checks()) {
      for (Check check : spec.checks()) {
        if (check.quarantine() != null) {
          quarantines.add(check.quarantine());
        }
      }
    }
    quarantines.addAll(declared.sourceQuarantines);
    return List.copyOf(quarantines);
  }

  @Override
  public String toString() {
    return name();
  }
}
