package dev.millrace.testkit.conformance;

import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * Checks that an engine gives the reference's types, values and errors. Extend it in a test class:
 *
 * <pre>{@code
 * class MyEngineTest extends EngineConformance {
 *   protected EngineProvider provider() {
 *     return new MyEngineProvider();
 *   }
 * }
 * }</pre>
 *
 * A case that needs something the engine does not declare must be refused in the standard way, and
 * is then shown as skipped.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class EngineConformance {
  private @Nullable Subject subject;

  protected abstract EngineProvider provider();

  /** What the one engine that runs the whole suite is opened with. */
  protected EngineRequest request() {
    return EngineRequest.defaults();
  }

  static Stream<Topic> topics() {
    return Stream.of(
        new ArithmeticCases(),
        new LogicCases(),
        new CastCases(),
        new TextCases(),
        new TimeCases(),
        new NestedCases(),
        new ElementCases(),
        new JsonCases(),
        new LambdaCases(),
        new AggregateCases(),
        new SummaryCases(),
        new WindowCases(),
        new EdgeCases(),
        new JoinCases(),
        new RowCases());
  }

  @TestFactory
  Stream<DynamicContainer> results() {
    return topics()
        .map(
            topic ->
                DynamicContainer.dynamicContainer(
                    topic.getClass().getSimpleName(), topic.tests(subject())));
  }

  @TestFactory
  Stream<DynamicTest> contract() {
    return new ContractCases(subject()).tests();
  }

  @AfterAll
  void closeEngine() {
    if (subject != null) {
      subject.engine().close();
    }
  }

  private Subject subject() {
    if (subject == null) {
      subject = new Subject(provider(), provider().open(request()));
    }
    return subject;
  }
}
