package dev.millrace.engine.local;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** Gives each test an engine with three threads, whatever the machine has. */
abstract class EngineFixture {
  final LocalEngine engine = open(Map.of("threads", "3"));

  static LocalEngine open(Map<String, String> settings) {
    return new LocalEngine(
        new EngineRequest(
            settings, Map.of(), List.of(), EngineFixture.class.getClassLoader(), List.of()));
  }

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  Frame frame(Source source) {
    return Frame.of(source.name(), new Plan.Scan(source), engine::rows);
  }

  Frame frame(String columns, List<List<Object>> rows) {
    return frame(ScatteredSource.of(columns, rows, Math.max(1, rows.size() / 7)));
  }

  Frame frame(String columns, int count, IntFunction<List<Object>> rows) {
    return frame(columns, IntStream.range(0, count).mapToObj(rows).toList());
  }

  List<List<Object>> rows(Frame frame) {
    return engine.rows(frame.plan()).toRows();
  }
}
