package dev.millrace.runtime.storage;

import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A {@link Location} as libraries that are built on Hadoop need it. Using this class loads Hadoop.
 */
public final class HadoopAccess {
  private static final Map<Map<String, String>, Configuration> CONFIGURATIONS =
      new ConcurrentHashMap<>();

  private HadoopAccess() {}

  /** A copy, which the caller may change. */
  public static Configuration configuration(Location location) {
    return new Configuration(shared(location));
  }

  static Configuration shared(Location location) {
    return CONFIGURATIONS.computeIfAbsent(location.fileSystemSettings(), HadoopAccess::load);
  }

  public static Path path(Location location) {
    URI uri = location.uri();
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
  }

  private static Configuration load(Map<String, String> settings) {
    Configuration configuration = new Configuration();
    // Hadoop's shutdown hook would close the file system before Ctrl-C has released the lease.
    configuration.setBoolean("fs.automatic.close", false);
    // S3A's default stream caches objects by name, which suits only those that never change.
    configuration.set("fs.s3a.input.stream.type", "classic");
    settings.forEach(configuration::set);
    // Parses Hadoop's default files now, so that no copy has to.
    configuration.size();
    return configuration;
  }
}
