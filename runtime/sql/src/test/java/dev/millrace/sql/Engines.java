package dev.millrace.sql;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import java.util.List;
import java.util.Map;

/** One engine of each kind for all tests of this JVM. */
final class Engines {
  private static final Map<String, Engine<?>> OPEN = new java.util.concurrent.ConcurrentHashMap<>();

  private Engines() {}

  static Engine<?> named(String name) {
    return OPEN.computeIfAbsent(
        name,
        unused ->
            java.util.ServiceLoader.load(EngineProvider.class).stream()
                .map(java.util.ServiceLoader.Provider::get)
                .filter(provider -> provider.name().equals(name))
                .findFirst()
                .orElseThrow()
                .open(EngineRequest.defaults()));
  }

  static Frame frame(String engine, Schema schema, List<? extends List<?>> rows) {
    return Frame.of(
        "table", new Plan.Scan(MemorySource.ofRows("table", schema, rows)), named(engine)::rows);
  }

  static List<List<Object>> rows(Frame frame) {
    return frame.evaluator().rows(frame.plan()).toRows();
  }
}
