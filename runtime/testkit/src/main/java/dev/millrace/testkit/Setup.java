package dev.millrace.testkit;

import dev.millrace.runtime.Millrace;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a test has set, apart from rows. */
final class Setup {
  final Map<String, String> params = new HashMap<>();
  final Map<String, String> secrets = new HashMap<>();
  final List<Object> resources = new ArrayList<>();
  @Nullable String engine;
  Clock clock = Clock.systemUTC();

  Setup copy() {
    Setup copy = new Setup();
    copy.params.putAll(params);
    copy.secrets.putAll(secrets);
    copy.resources.addAll(resources);
    copy.engine = engine;
    copy.clock = clock;
    return copy;
  }

  String engine() {
    return engine == null ? System.getProperty(PipelineKit.ENGINE, "local") : engine;
  }

  Millrace.Builder builder() {
    Millrace.Builder builder = Millrace.builder().environment(secrets).clock(clock);
    params.forEach(builder::param);
    resources.forEach(builder::resource);
    return builder;
  }
}
