package dev.millrace.runtime.source.column;

/**
 * What one file showed.
 *
 * @param columns has a field for each column
 * @param semicolons whether semicolons part its cells, as they do where the decimal mark is a comma
 * @param isWhole whether every row was examined
 */
public record Sample(String file, Evidence columns, boolean semicolons, boolean isWhole) {}
