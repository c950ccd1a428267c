package dev.millrace.runtime.source.option;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a source's files are written. */
public enum FileFormat {
  CSV("csv", "txt", "psv", "tbl", "dat"),
  TSV("tsv", "tab"),
  JSON("json", "jsonl", "ndjson"),
  EXCEL("xlsx", "xlsm", "excel"),
  TEXT("text"),
  BINARY("binary"),
  PARQUET("parquet", "parq"),
  DELTA("delta");

  public static final String CHOICES =
      "csv, tsv, json, jsonl, xlsx, parquet, delta, text or binary";

  private final String words;

  FileFormat(String... words) {
    this.words = " " + String.join(" ", words) + " ";
  }

  public static Optional<FileFormat> named(String word) {
    String wanted = " " + word.toLowerCase(Locale.ROOT) + " ";
    return Arrays.stream(values()).filter(format -> format.words.contains(wanted)).findFirst();
  }

  public static Optional<FileFormat> ofFile(String name) {
    return named(name.substring(name.lastIndexOf('.') + 1))
        .filter(format -> format != DELTA && !format.isRaw());
  }

  /** Whether any file can be read so, for a transform to parse. */
  public boolean isRaw() {
    return this == TEXT || this == BINARY;
  }
}
