/**
 * Tells other users of the warehouse what its datasets are: in their Delta logs, and in a catalog.
 */
package dev.millrace.runtime.publish;
