package dev.millrace.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.runtime.engine.PlanNodes;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails when something that a frame can do is missing from the conformance suite. */
class CoverageTest {
  private static final Path SUITE = Path.of("src/main/java/dev/millrace/testkit/conformance");

  private final List<Plan> plans =
      EngineConformance.topics()
          .flatMap(topic -> topic.cases().stream())
          .map(Topic.Case::plan)
          .toList();

  static Stream<Method> functions() {
    return Stream.concat(
            Stream.of(Functions.class.getMethods()), Stream.of(Expr.class.getMethods()))
        .filter(
            method ->
                method.getDeclaringClass() != Object.class
                    && !method.getName().equals("usesClock"));
  }

  @Test
  void theSuiteCallsEveryPublicFunction() throws IOException {
    StringBuilder code = new StringBuilder();
    for (Topic topic : EngineConformance.topics().toList()) {
      code.append(Files.readString(SUITE.resolve(topic.getClass().getSimpleName() + ".java")));
    }

    assertThat(
            functions()
                .map(Method::getName)
                .distinct()
                .filter(name -> !Pattern.compile("\\b" + name + "\\(").matcher(code).find()))
        .isEmpty();
  }

  @Test
  void anEngineThatLacksAnythingIsAskedForIt() {
    Capabilities all = Capabilities.all();
    Map<Object, Capabilities> lacking = new LinkedHashMap<>();
    all.functions().forEach(function -> lacking.put(function, all.without(function)));
    all.aggregates().forEach(function -> lacking.put(function, all.without(function)));
    all.types().forEach(type -> lacking.put(type, all.without(type)));
    all.features().forEach(feature -> lacking.put(feature, all.without(feature)));
    lacking.remove(Capabilities.Feature.MATERIALIZE);

    lacking
        .values()
        .removeIf(
            capabilities ->
                !plans.stream().allMatch(new Subject(new Limited(capabilities), null)::supports));

    assertThat(lacking.keySet()).isEmpty();
  }

  @Test
  void theSuiteHasEveryKindOfJoin() {
    assertThat(
            plans.stream()
                .flatMap(plan -> PlanNodes.bottomUp(plan).stream())
                .filter(Plan.Join.class::isInstance)
                .map(node -> ((Plan.Join) node).type()))
        .contains(JoinType.values());
  }

  private record Limited(Capabilities capabilities) implements EngineProvider {
    @Override
    public String name() {
      return "limited";
    }

    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Engine<?> open(EngineRequest request) {
      throw new AssertionError("Planning opens no engine");
    }
  }
}
