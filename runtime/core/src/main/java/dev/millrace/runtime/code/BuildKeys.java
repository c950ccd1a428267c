package dev.millrace.runtime.code;

import dev.millrace.api.Input;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.Output;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.Param;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.secret.Secrets;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the build keys of the transforms of some pipelines. */
public final class BuildKeys {
  /**
   * What a step's outputs were built by.
   *
   * @param alwaysRuns why an equal hash does not show that the step's own work is current
   */
  public record Key(String hash, @Nullable String alwaysRuns) {}

  private final List<PipelineDefinition> pipelines;
  private @Nullable CodeBase codeBase;
  private @Nullable SetUp setUp;

  public BuildKeys(List<PipelineDefinition> pipelines) {
    this.pipelines = pipelines;
  }

  /**
   * The key of one transform.
   *
   * @param inputs by input name, a text that changes when the input is bound to something else
   */
  public synchronized Key of(
      TransformDefinition transform, Map<String, Object> params, Map<String, String> inputs) {
    Findings findings = new Findings();
    for (InputSpec input : transform.inputs()) {
      findings.add(
          "input",
          input.name(),
          input.delivery().name(),
          Boolean.toString(input.snapshot()),
          inputs.getOrDefault(input.name(), ""));
    }
    for (OutputSpec output : transform.outputs()) {
      findings.add(
          "output",
          output.name(),
          output.delivery().name(),
          output.store() == null ? "" : describe(output.store()));
    }
    params.forEach(
        (name, value) ->
            findings.add(
                "param",
                name,
                value instanceof Enum<?> constant ? constant.name() : value.toString()));
    if (params.values().stream().anyMatch(Secrets::isReferredToBy)) {
      findings.doubt("a parameter comes from the environment");
    }
    transform.method().ifPresent(declared -> findings.add("places", places(declared.method())));
    transform.depends().forEach(name -> findings.add("depends", name));
    transform.incremental().ifPresent(spec -> findings.add("incremental"));
    try {
      new Footprint(codeBase(), this::setUp, transform, findings).collect(params.values());
    } catch (ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      findings.doubt("its code cannot be examined (" + e + ")");
    }
    Key key = findings.toKey();
    return transform.always() ? new Key(key.hash(), "it is marked always") : key;
  }

  /** What each parameter is given, since swapping two annotations leaves the code as it was. */
  private static String places(Method method) {
    Digest digest = new Digest();
    for (Parameter parameter : method.getParameters()) {
      Input input = parameter.getAnnotation(Input.class);
      Param param = parameter.getAnnotation(Param.class);
      Output output = parameter.getAnnotation(Output.class);
      if (input != null) {
        digest.add(input.value()).add(input.id()).add(input.transform()).add(input.output());
        digest.add(Boolean.toString(input.snapshot()));
      } else if (param != null) {
        digest.add(param.value());
      } else if (output != null) {
        digest.add(output.value());
      }
    }
    return digest.finish();
  }

  private static String describe(StoreSpec store) {
    KeySpec keys = store.keys();
    return Arrays.asList(
            store.dataset(),
            store.mode(),
            store.partitionBy(),
            store.wholePartitions(),
            keys.columns(),
            keys.orderBy(),
            keys.deleteWhen(),
            keys.validFrom(),
            keys.validTo())
        .toString();
  }

  private SetUp setUp() {
    if (setUp == null) {
      setUp =
          new SetUp(
              codeBase(),
              pipelines.stream().flatMap(pipeline -> pipeline.factories().stream()).toList());
    }
    return setUp;
  }

  private CodeBase codeBase() {
    if (codeBase == null) {
      Set<Class<?>> homes = new HashSet<>();
      pipelines.forEach(
          pipeline ->
              pipeline.transforms().forEach(transform -> homes.add(Footprint.homeOf(transform))));
      codeBase = new CodeBase(homes);
    }
    return codeBase;
  }
}
