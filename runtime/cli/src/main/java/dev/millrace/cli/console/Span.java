package dev.millrace.cli.console;

/** Text in one style. The console masks and escapes it before it adds the style's own codes. */
public record Span(String text, Style style) {}
