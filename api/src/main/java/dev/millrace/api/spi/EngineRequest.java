package dev.millrace.api.spi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What an engine is opened with.
 *
 * @param settings the engine's section of the configuration, which may hold secrets
 * @param fileSystemSettings the Hadoop settings with which the runtime reads files
 * @param resources objects that the caller owns, such as a {@code SparkSession} to use; the engine
 *     never closes them
 * @param classLoader loads the user's classes
 * @param classPath the user's jars and class folders, for an engine that runs code in other
 *     processes
 */
public record EngineRequest(
    Map<String, String> settings,
    Map<String, String> fileSystemSettings,
    List<Object> resources,
    ClassLoader classLoader,
    List<Path> classPath) {
  public EngineRequest {
    settings = Map.copyOf(settings);
    fileSystemSettings = Map.copyOf(fileSystemSettings);
    resources = List.copyOf(resources);
    classPath = List.copyOf(classPath);
  }

  public static EngineRequest defaults() {
    return new EngineRequest(
        Map.of(), Map.of(), List.of(), Thread.currentThread().getContextClassLoader(), List.of());
  }

  @Override
  public String toString() {
    return "EngineRequest" + settings.keySet();
  }
}
