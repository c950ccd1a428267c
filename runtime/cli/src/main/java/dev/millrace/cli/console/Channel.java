package dev.millrace.cli.console;

import java.io.OutputStream;

/**
 * Standard output or standard error.
 *
 * @param terminal whether a person is watching, so that lines can be redrawn
 */
public record Channel(OutputStream bytes, boolean terminal, boolean colour) {}
