/**
 * Rewrites a plan into one that does less work for the same rows. It serves the bundled engines,
 * and is not API.
 */
package dev.millrace.api.optimize;
