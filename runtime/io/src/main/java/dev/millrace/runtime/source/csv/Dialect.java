package dev.millrace.runtime.source.csv;

import java.io.Serializable;

/**
 * How cells are parted.
 *
 * @param padded spaces may stand around quotes
 */
record Dialect(char separator, Quoting quoting, boolean padded) implements Serializable {}
