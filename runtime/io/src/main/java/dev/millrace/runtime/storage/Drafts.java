package dev.millrace.runtime.storage;

import java.io.IOException;
import java.util.UUID;
import java.util.regex.Pattern;

/** The hidden files in which new content lies until it takes a file's place. */
final class Drafts {
  private static final int LONGEST_NAME = 50;

  private Drafts() {}

  static String nameFor(Location file) {
    return prefix(file) + UUID.randomUUID() + ".tmp";
  }

  static void deleteAll(Location file) throws IOException {
    Pattern name = Pattern.compile(Pattern.quote(prefix(file)) + "[0-9a-f-]{36}\\.tmp");
    for (Location.Entry entry : file.parent().list()) {
      if (name.matcher(entry.location().name()).matches()) {
        entry.location().delete();
      }
    }
  }

  /** A long name would leave no room for the rest. */
  private static String prefix(Location file) {
    return "." + (file.name().length() > LONGEST_NAME ? Sha256.of(file.name()) : file.name()) + ".";
  }
}
