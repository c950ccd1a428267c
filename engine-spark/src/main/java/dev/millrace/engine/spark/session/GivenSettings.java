package dev.millrace.engine.spark.session;

import java.util.HashMap;
import java.util.Map;

/** The Spark settings that a user gave. */
public final class GivenSettings {
  private GivenSettings() {}

  /**
   * The configured settings, overridden by {@code spark.*} system properties, which is how
   * spark-submit passes on its command line.
   */
  public static Map<String, String> of(Map<String, String> configured) {
    Map<String, String> settings = new HashMap<>(configured);
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        settings.put(key, System.getProperty(key));
      }
    }
    return settings;
  }
}
