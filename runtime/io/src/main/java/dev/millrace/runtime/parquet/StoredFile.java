package dev.millrace.runtime.parquet;

import dev.millrace.runtime.storage.Location;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One file of a source, with what is known of it before it is opened.
 *
 * @param rows the rows that a reader gets, or -1 when unknown
 * @param constants Java values for {@link Layout#constantColumns()}
 * @param ranges by position in the source's schema
 */
public record StoredFile(
    Location location,
    long size,
    long rows,
    List<@Nullable Object> constants,
    IntFunction<ValueRange> ranges,
    @Nullable DeletedRows deleted) {}
