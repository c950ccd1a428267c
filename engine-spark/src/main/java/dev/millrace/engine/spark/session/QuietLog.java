package dev.millrace.engine.spark.session;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.slf4j.LoggerFactory;

/** Left alone, Spark fills the console wherever Log4j has no configuration. */
final class QuietLog {
  private QuietLog() {}

  static void unlessConfigured() {
    boolean usesLog4j =
        LoggerFactory.getILoggerFactory().getClass().getName().startsWith("org.apache.logging.");
    if (usesLog4j
        && LoggerContext.getContext(false).getConfiguration() instanceof DefaultConfiguration) {
      Configurator.setRootLevel(Level.OFF);
    }
  }
}
