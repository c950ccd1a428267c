package dev.millrace.runtime.source.column;

import dev.millrace.api.spi.Source;
import org.jspecify.annotations.Nullable;

/**
 * Rows, and what was decided about their columns.
 *
 * @param badRows the rows that were set aside, where the options ask for that
 */
public record DecidedSource(Source source, ColumnDecisions decisions, @Nullable Source badRows) {}
