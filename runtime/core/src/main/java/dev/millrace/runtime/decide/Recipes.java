package dev.millrace.runtime.decide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.storage.Sha256;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.Recipe;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a step's {@link Recipe}, and compares it with an earlier one. */
public final class Recipes {
  private static final String ON_INPUT = "input:";
  private static final int HASH_BYTES = 8;

  private Recipes() {}

  static Recipe of(Step step, List<String> wiring, List<Situation.Input> inputs) {
    TransformDefinition transform = step.definition();
    Set<String> rules = new HashSet<>();
    for (CheckSpec spec : transform.checks()) {
      spec.checks().stream()
          .filter(check -> spec.side() == CheckSpec.Side.OUTPUT || check.action().removesRows())
          .forEach(check -> rules.add(rule(step, spec.side(), spec.target(), check)));
    }
    return new Recipe(
        step.buildKey(),
        step.codeKey(),
        step.planKey().orElse(null),
        step.checksKey(),
        rules,
        transform.incremental().map(IncrementalSpec::semanticVersion).orElse(null),
        wiring,
        inputs.stream()
            .filter(input -> !input.drives())
            .map(Situation.Input::alias)
            .collect(Collectors.toSet()));
  }

  /** Stands for a check in {@link Recipe#rules}, whatever it and its target are named. */
  public static String rule(Step step, CheckSpec.Side side, String target, Check check) {
    TransformDefinition transform = step.definition();
    boolean onInput = side == CheckSpec.Side.INPUT;
    int position =
        (onInput
                ? transform.inputs().stream().map(InputSpec::name)
                : transform.outputs().stream().map(OutputSpec::name))
            .toList()
            .indexOf(target);
    Object rule =
        check.rule() instanceof Check.Reference reference
            ? List.of(reference.columns(), reference.inputColumns())
            : check.rule() instanceof Check.Condition condition
                ? step.conditionKey(condition.holds()).orElse(check.name())
                : check.rule();
    byte[] hash =
        Sha256.start().digest((position + " " + check.action() + " " + rule).getBytes(UTF_8));
    return (onInput ? ON_INPUT : "") + HexFormat.of().formatHex(hash, 0, HASH_BYTES);
  }

  /** Whether the same input may now give other rows, the checks aside. */
  static boolean changesCode(Build last, Situation now) {
    Recipe then = last.recipe();
    Step step = now.step();
    return !then.key().equals(step.buildKey())
        && (now.isRewired(last)
            || (!step.codeKey().equals(then.code())
                && step.planKey().filter(plan -> plan.equals(then.plan())).isEmpty()));
  }

  static boolean changesChecks(Recipe then, Situation now) {
    return !then.key().equals(now.step().buildKey())
        && !now.step().checksKey().equals(then.checks());
  }

  /** Whether other rows are now taken out of the inputs, which the stored rows cannot show. */
  static boolean changesInputChecks(Recipe then, Situation now) {
    return then.isKnown()
        && changesChecks(then, now)
        && !onInputs(then).equals(onInputs(now.recipe()));
  }

  public static boolean isOnInput(String rule) {
    return rule.startsWith(ON_INPUT);
  }

  private static Set<String> onInputs(Recipe recipe) {
    return recipe.rules().stream().filter(Recipes::isOnInput).collect(Collectors.toSet());
  }
}
