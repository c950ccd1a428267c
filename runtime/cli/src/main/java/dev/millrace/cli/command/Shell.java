package dev.millrace.cli.command;

import dev.millrace.cli.console.Channel;
import java.nio.file.Path;
import java.util.Map;

/** The surroundings in which a command runs. */
public record Shell(Path workingFolder, Map<String, String> environment, Channel out, Channel err) {
  /** Where compiled sources are kept. */
  Path cache() {
    String named = environment.get("MILLRACE_CACHE");
    return named == null
        ? Path.of(System.getProperty("user.home"), ".cache", "millrace")
        : resolve(named);
  }

  Path resolve(String path) {
    return workingFolder.resolve(path).normalize();
  }
}
