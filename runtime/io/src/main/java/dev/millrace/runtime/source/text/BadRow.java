package dev.millrace.runtime.source.text;

import dev.millrace.api.frame.Schema;

/** A row that cannot be read, as it is written. */
public record BadRow(long line, String text, String reason) {
  /** Those of a quarantine. */
  public static final Schema COLUMNS =
      Schema.parse("file: string, line: long, text: string, reason: string");
}
