package dev.millrace.runtime.source;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a source's files are written. */
enum FileFormat {
  CSV("csv", "txt", "psv", "tbl", "dat"),
  TSV("tsv", "tab"),
  JSON("json", "jsonl", "ndjson"),
  PARQUET("parquet", "parq"),
  DELTA("delta");

  static final String CHOICES = "csv, tsv, json, jsonl, parquet or delta";

  private final String words;

  FileFormat(String... words) {
    this.words = " " + String.join(" ", words) + " ";
  }

  static Optional<FileFormat> named(String word) {
    String wanted = " " + word.toLowerCase(Locale.ROOT) + " ";
    return Arrays.stream(values()).filter(format -> format.words.contains(wanted)).findFirst();
  }

  static Optional<FileFormat> ofFile(String fileName) {
    String name = isGzipped(fileName) ? fileName.substring(0, fileName.lastIndexOf('.')) : fileName;
    return named(name.substring(name.lastIndexOf('.') + 1)).filter(format -> format != DELTA);
  }

  static boolean isGzipped(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).endsWith(".gz");
  }
}
