package dev.millrace.runtime.event;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a run did to one dataset.
 *
 * @param version the dataset's version afterwards
 * @param rows the rows that this run wrote
 * @param schema null when the transform did not run
 */
public record OutputResult(DatasetName dataset, long version, long rows, @Nullable Schema schema) {}
