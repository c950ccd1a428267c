package dev.millrace.runtime.history;

import java.time.Instant;

/** A line of a run's log. The transform is empty for a line about the whole run. */
public record LogLine(Instant time, String transform, String text) {}
