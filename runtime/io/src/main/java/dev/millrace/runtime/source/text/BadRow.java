package dev.millrace.runtime.source.text;

/** A row that cannot be read, as it is written. */
public record BadRow(long line, String text, String reason) {}
