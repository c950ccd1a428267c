package dev.millrace.api.spi;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** What an engine can do. The runtime refuses a plan that needs more, before the engine sees it. */
public record Capabilities(
    Set<Feature> features,
    Set<Type.Kind> types,
    Set<ScalarFunction> functions,
    Set<AggregateFunction> aggregates) {
  /**
   * What is not a type or a function. Scans, projections, filters, joins, grouping, sorting, limits
   * and unions are required of every engine.
   */
  public enum Feature {
    /** Writes Delta tables through a {@link Materializer}. */
    MATERIALIZE,
    WINDOWS,
    EXPLODE,
    LAMBDAS
  }

  public Capabilities {
    features = Set.copyOf(features);
    types = Set.copyOf(types);
    functions = Set.copyOf(functions);
    aggregates = Set.copyOf(aggregates);
  }

  /** Everything, storing included. */
  public static Capabilities all() {
    return new Capabilities(
        Set.of(Feature.values()),
        Set.of(Type.Kind.values()),
        Set.of(ScalarFunction.values()),
        Set.of(AggregateFunction.values()));
  }

  public Capabilities without(Feature... lacking) {
    return new Capabilities(minus(features, lacking), types, functions, aggregates);
  }

  public Capabilities without(Type.Kind... lacking) {
    return new Capabilities(features, minus(types, lacking), functions, aggregates);
  }

  public Capabilities without(ScalarFunction... lacking) {
    return new Capabilities(features, types, minus(functions, lacking), aggregates);
  }

  public Capabilities without(AggregateFunction... lacking) {
    return new Capabilities(features, types, functions, minus(aggregates, lacking));
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  private static <T> Set<T> minus(Set<T> all, T[] lacking) {
    Set<T> left = new HashSet<>(all);
    left.removeAll(Arrays.asList(lacking));
    return left;
  }
}
