package dev.millrace.api;

import dev.millrace.api.spelling.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks whose target is still as the user wrote it.
 *
 * @param target a name or an alias, or null for every frame output
 */
record RequestedChecks(CheckSpec.Side side, @Nullable String target, List<Check> checks) {
  /** Adds the checks to each input or output that is meant, or a problem if there is none. */
  void addTo(TransformBuilder transform) {
    Map<String, String> aliases = aliasesByName(transform);
    List<String> meant =
        aliases.keySet().stream()
            .filter(
                name ->
                    target == null
                        || target.equals(name)
                        || (!aliases.containsKey(target)
                            && new DatasetName(target).alias().equals(aliases.get(name))))
            .toList();
    if (meant.isEmpty()) {
      transform.problem(
          target == null
              ? "it has checks but no frame output. To check an input, name it: input = \"...\"."
              : "its checks name the %s '%s'%s, but its frame %1$ss are %s."
                  .formatted(
                      side.name().toLowerCase(Locale.ROOT),
                      target,
                      Names.hint(target, aliases.keySet()),
                      aliases.keySet()));
    }
    meant.forEach(name -> join(transform.checks, name));
  }

  private Map<String, String> aliasesByName(TransformBuilder transform) {
    Map<String, String> aliases = new LinkedHashMap<>();
    if (side == CheckSpec.Side.INPUT) {
      for (InputSpec input : transform.inputs) {
        if (input.delivery() != InputSpec.Delivery.VALUE) {
          aliases.put(
              input.name(),
              input.ref() instanceof InputSpec.ByAlias ref
                  ? new DatasetName(ref.alias()).alias()
                  : input.name());
        }
      }
    } else {
      for (OutputSpec output : transform.outputs) {
        if (output.delivery() != OutputSpec.Delivery.VALUE) {
          aliases.put(
              output.name(),
              output.store() == null ? output.name() : output.store().dataset().alias());
        }
      }
    }
    return aliases;
  }

  private void join(List<CheckSpec> specs, String name) {
    for (int index = 0; index < specs.size(); index++) {
      CheckSpec spec = specs.get(index);
      if (spec.side() == side && spec.target().equals(name)) {
        List<Check> both = Stream.concat(spec.checks().stream(), checks.stream()).toList();
        specs.set(index, new CheckSpec(side, name, both));
        return;
      }
    }
    specs.add(new CheckSpec(side, name, checks));
  }
}
