package dev.millrace.runtime.code;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out the keys of these pipelines' transforms. Not for several threads at once. */
public final class TransformKeys {
  private interface Content {
    void addTo(Footprint footprint) throws ReflectiveOperationException;
  }

  private interface HasherSupplier {
    CodeHasher get() throws ReflectiveOperationException;
  }

  private final List<PipelineDefinition> pipelines;
  private final CodeHasher named = new CodeHasher();
  private @Nullable CodeBase codeBase;
  private @Nullable SetUp setUp;

  public TransformKeys(List<PipelineDefinition> pipelines) {
    this.pipelines = pipelines;
  }

  /** The key of all that is declared and reached. {@code origins} describes each input. */
  public Key build(
      TransformDefinition transform,
      Map<String, Object> params,
      Function<InputSpec, String> origins) {
    if (transform.text().isPresent()) {
      return TextKeys.of(
          new DeclaredFacts(transform, params, origins).named(),
          transform.text(),
          checksOf(transform, check -> true));
    }
    return key(
        transform,
        () -> named,
        new DeclaredFacts(transform, params, origins).named(),
        footprint -> {
          footprint.addWork(params.values());
          if (!transform.checks().isEmpty()) {
            footprint.addValue("checks", transform.checks());
          }
        });
  }

  /** The key of what shapes the rows, whatever it is called. */
  public Key code(
      TransformDefinition transform,
      Map<String, Object> params,
      Function<InputSpec, String> origins) {
    if (transform.text().isPresent()) {
      return TextKeys.of(
          new DeclaredFacts(transform, params, origins).nameless(), transform.text(), List.of());
    }
    return namelessKey(
        transform,
        new DeclaredFacts(transform, params, origins).nameless(),
        footprint -> footprint.addWork(params.values()));
  }

  /** The key of the checks that {@code wanted} accepts. */
  public Key checks(TransformDefinition transform, Predicate<Check> wanted) {
    if (transform.text().isPresent() && !checksOf(transform, wanted).isEmpty()) {
      return TextKeys.of(new Findings(), Optional.empty(), checksOf(transform, wanted));
    }
    List<Object> placed = new ArrayList<>();
    for (CheckSpec spec : transform.checks()) {
      List<String> targets =
          spec.side() == CheckSpec.Side.INPUT
              ? transform.inputs().stream().map(InputSpec::name).toList()
              : transform.outputs().stream().map(OutputSpec::name).toList();
      spec.checks().stream()
          .filter(wanted)
          .forEach(
              check ->
                  placed.add(
                      List.of(
                          spec.side(),
                          targets.indexOf(spec.target()),
                          nameless(check, transform))));
    }
    if (placed.isEmpty()) {
      return new Findings().toKey();
    }
    return ofChecks(transform, placed);
  }

  /** The key of one check's condition, with the code of its lambdas. */
  public Key condition(TransformDefinition transform, Expr condition) {
    return ofChecks(transform, condition);
  }

  /** Checks that were made from Java's clock hold its reading, so their code stands in for them. */
  private Key ofChecks(TransformDefinition transform, Object checks) {
    if (!transform.checkMethods().isEmpty()) {
      Key code = namelessKey(transform, new Findings(), Footprint::addCheckMethods);
      return code.usesJavaClock() ? code : value(transform, checks);
    }
    Findings findings = new Findings();
    // The method that built the transform made its checks too.
    findings.doubt(
        transform.text().isEmpty() && setUp().usesJavaClock() ? HiddenInputs.CLOCK : null);
    return namelessKey(transform, findings, footprint -> footprint.addValue("value", checks));
  }

  /** A check without the name of the input that it refers into. */
  private static Check nameless(Check check, TransformDefinition transform) {
    if (!(check.rule() instanceof Check.Reference reference)) {
      return check;
    }
    int input =
        transform.inputs().stream().map(InputSpec::name).toList().indexOf(reference.input());
    return new Check(
        check.name(),
        new Check.Reference(reference.columns(), Integer.toString(input), reference.inputColumns()),
        check.action(),
        check.quarantine());
  }

  /** The key of an object that the transform made, with the code that it holds. */
  Key value(TransformDefinition transform, Object value) {
    return namelessKey(transform, new Findings(), footprint -> footprint.addValue("value", value));
  }

  private static List<Check> checksOf(TransformDefinition transform, Predicate<Check> wanted) {
    return transform.checks().stream()
        .flatMap(spec -> spec.checks().stream())
        .filter(wanted)
        .toList();
  }

  private Key namelessKey(TransformDefinition transform, Findings findings, Content content) {
    return key(transform, () -> new NamelessHasher(transform), findings, content);
  }

  private Key key(
      TransformDefinition transform, HasherSupplier hasher, Findings findings, Content content) {
    try {
      Footprint footprint =
          new Footprint(codeBase(), this::setUp, hasher.get(), transform, findings);
      content.addTo(footprint);
      footprint.complete();
    } catch (ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      findings.doubt("its code cannot be examined (" + e + ")");
    }
    return findings.toKey();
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
      codeBase =
          new CodeBase(
              pipelines.stream()
                  .flatMap(pipeline -> pipeline.transforms().stream())
                  .filter(transform -> transform.text().isEmpty())
                  .<Class<?>>map(Footprint::homeOf)
                  .distinct()
                  .toList());
    }
    return codeBase;
  }
}
