package dev.millrace.cli.project;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What decides how {@code millrace.yaml} reads: the chosen profile, and the variables. */
public record Invocation(@Nullable String profile, Map<String, String> environment) {
  /** The flag wins over {@code MILLRACE_PROFILE}, which may be empty. */
  public static Invocation of(@Nullable String flag, Map<String, String> environment) {
    String inherited = environment.getOrDefault("MILLRACE_PROFILE", "");
    return new Invocation(flag != null || inherited.isEmpty() ? flag : inherited, environment);
  }
}
