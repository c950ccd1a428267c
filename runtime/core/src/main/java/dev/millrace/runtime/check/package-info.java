/**
 * Judges checks, as portable frames, so that every engine and every kind of transform gets the same
 * verdict.
 */
package dev.millrace.runtime.check;
