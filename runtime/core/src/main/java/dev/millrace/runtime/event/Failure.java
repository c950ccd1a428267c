package dev.millrace.runtime.event;

import java.util.List;

/**
 * Why a transform failed.
 *
 * @param message with secrets masked and without sample rows
 * @param samples a few rows that broke a check, as lines of text; shown on the console and never
 *     stored
 * @param trace the stack trace, with secrets masked
 * @param cause the exception itself, which may hold secrets
 */
public record Failure(String message, List<String> samples, String trace, Throwable cause) {}
