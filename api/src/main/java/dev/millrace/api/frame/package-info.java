/**
 * The portable {@link dev.millrace.api.frame.Frame} and its expressions. Start from {@link
 * dev.millrace.api.frame.Functions}.
 */
package dev.millrace.api.frame;
