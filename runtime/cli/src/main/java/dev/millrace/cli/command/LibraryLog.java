package dev.millrace.cli.command;

import java.util.List;
import java.util.Properties;

/**
 * Sets up the command's SLF4J binding, which starts much faster than Log4j. It writes to {@code
 * System.err}. A property that the user has set stays.
 */
public final class LibraryLog {
  private static final String SETTING = "org.slf4j.simpleLogger.";
  private static final String QUIET = "off";

  /** Their failures reach the user as errors of the run, so their logs would only repeat them. */
  private static final List<String> LIBRARIES =
      List.of(
          "org.apache", "org.sparkproject", "io.delta", "io.netty", "shadedelta", "tech.tablesaw");

  private LibraryLog() {}

  /** Shows warnings of the user's own code and libraries, and nothing of Spark's and Delta's. */
  public static void quiet() {
    Properties properties = System.getProperties();
    properties.putIfAbsent("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
    properties.putIfAbsent("slf4j.internal.verbosity", "WARN");
    properties.putIfAbsent(SETTING + "defaultLogLevel", "warn");
    properties.putIfAbsent(SETTING + "showThreadName", "false");
    properties.putIfAbsent(SETTING + "showShortLogName", "true");
    properties.putIfAbsent("log4j2.level", QUIET);
    LIBRARIES.forEach(name -> properties.putIfAbsent(SETTING + "log." + name, QUIET));
  }

  static void showWarnings() {
    LIBRARIES.forEach(
        name -> System.getProperties().replace(SETTING + "log." + name, QUIET, "warn"));
  }
}
