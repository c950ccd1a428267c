package dev.millrace.runtime.plan;

import dev.millrace.api.MillraceException;
import dev.millrace.api.ParamSpec;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.secret.Secrets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives each step its parameters' typed values. */
final class Parameters {
  private Parameters() {}

  static void bind(
      PlanRequest request, List<Node> nodes, List<Problem> problems, List<Problem> warnings) {
    Set<String> declared = new TreeSet<>();
    for (Node node : nodes) {
      for (ParamSpec param : node.definition().params()) {
        declared.add(param.name());
        String text = request.params().getOrDefault(param.name(), param.defaultValue());
        if (node.included && (text != null || request.purpose() != PlanRequest.Purpose.DESCRIBE)) {
          bind(node, param, text);
        }
      }
    }
    for (String name : new TreeSet<>(request.params().keySet())) {
      if (!declared.contains(name)) {
        String hint = Names.hint(name, declared);
        // A likely misspelling would leave a default in force, so it stops the run wherever it
        // stands.
        boolean mayBeForOthers = request.projectParams().contains(name) && hint.isEmpty();
        (mayBeForOthers ? warnings : problems)
            .add(
                Problem.of(
                    "no transform takes the parameter '%s'%s. Correct or remove it."
                        .formatted(name, hint)));
      }
    }
  }

  private static void bind(Node node, ParamSpec param, @Nullable String text) {
    if (text == null) {
      node.reject(
          "parameter '%s' has no value. Give --param %1$s=VALUE, or set it under params in millrace.yaml."
              .formatted(param.name()));
      return;
    }
    if (param.type() != String.class && Secrets.isReferredToBy(text)) {
      node.reject(
          "parameter '"
              + param.name()
              + "' is a secret, which only a String can hold. Give its value with --param.");
      return;
    }
    try {
      Object value = param.parse(text);
      Object other = node.values.put(param.name(), value);
      if (other != null && !other.equals(value)) {
        node.reject(
            "it takes the parameter '"
                + param.name()
                + "' twice, in different ways. Take it once.");
      }
    } catch (MillraceException e) {
      node.reject(String.valueOf(e.getMessage()));
    }
  }
}
