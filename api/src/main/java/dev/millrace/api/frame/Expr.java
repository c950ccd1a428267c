package dev.millrace.api.frame;

/** An expression over a frame's columns. */
public interface Expr {}
