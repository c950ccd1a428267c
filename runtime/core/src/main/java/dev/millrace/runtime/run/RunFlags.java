package dev.millrace.runtime.run;

/** What a request asks of the transforms that it has selected. */
public record RunFlags(boolean force, boolean fullRefresh) {}
