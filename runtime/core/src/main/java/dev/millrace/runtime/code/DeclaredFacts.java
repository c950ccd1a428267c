package dev.millrace.runtime.code;

import dev.millrace.api.Input;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.Output;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.Param;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.secret.Secrets;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a transform's declaration adds to its keys. {@code origins} describes each input. */
record DeclaredFacts(
    TransformDefinition transform,
    Map<String, Object> params,
    Function<InputSpec, String> origins) {

  /** Stored records hold the hash of these, so nothing here may change for an existing program. */
  Findings named() {
    Findings findings = start();
    for (InputSpec input : transform.inputs()) {
      findings.add(
          "input",
          input.name(),
          input.delivery().name(),
          Boolean.toString(input.snapshot()),
          origins.apply(input));
    }
    for (OutputSpec output : transform.outputs()) {
      findings.add(
          "output",
          output.name(),
          output.delivery().name(),
          output.store() == null ? "" : describe(output.store()));
    }
    params.forEach((name, value) -> findings.add("param", name, text(value)));
    transform.method().ifPresent(declared -> findings.add("places", places(declared.method())));
    transform.depends().forEach(name -> findings.add("depends", name));
    transform.incremental().ifPresent(spec -> findings.add("incremental"));
    return findings;
  }

  /** Only what shapes rows, by place and not by name. */
  Findings nameless() {
    Findings findings = start();
    findings.add("inputs", Digest.of(transform.inputs().stream().map(origins).toList()));
    findings.add(
        "params",
        Digest.of(
            transform.params().stream().map(param -> text(params.get(param.name()))).toList()));
    transform.method().stream()
        .map(declared -> Arrays.stream(declared.method().getParameters()))
        .map(all -> all.map(parameter -> parameter.isAnnotationPresent(Param.class)).toList())
        .forEach(isParam -> findings.add("places", isParam.toString()));
    return findings;
  }

  private Findings start() {
    Findings findings = new Findings();
    if (params.values().stream().anyMatch(Secrets::isReferredToBy)) {
      findings.doubt("a parameter comes from the environment");
    }
    return findings;
  }

  private static String text(@Nullable Object value) {
    return value instanceof Enum<?> constant ? constant.name() : String.valueOf(value);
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
        + (keys.closeMissing() ? " closeMissing" : "");
  }
}
