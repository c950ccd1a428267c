package dev.millrace.engine.spark.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Iterator;

/** A log file's whole content, made before the file is, so that no failure can cut it short. */
final class LogLines {
  private LogLines() {}

  static byte[] bytes(Iterator<String> lines) {
    StringBuilder content = new StringBuilder();
    lines.forEachRemaining(line -> content.append(line).append('\n'));
    return content.toString().getBytes(UTF_8);
  }
}
