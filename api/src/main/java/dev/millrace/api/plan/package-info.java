/**
 * The checked plan that a {@code Frame} hands to an engine: columns are positions, every type is
 * known and every cast is explicit.
 */
package dev.millrace.api.plan;
