package dev.millrace.runtime.source.column;

import dev.millrace.api.spi.Source;
import java.util.List;

/** Rows, and what was decided about their columns. */
public record DecidedSource(Source source, List<Column> columns) {}
