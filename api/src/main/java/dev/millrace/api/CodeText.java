package dev.millrace.api;

/**
 * The text that a transform was compiled from, such as an SQL query. It stands for the transform's
 * code wherever the runtime asks whether that has changed.
 *
 * @param place file, line and column
 * @param tokens the text without comments and layout
 * @param usesClock whether it reads the current date or time
 */
public record CodeText(String place, String tokens, boolean usesClock) {}
