/** Sends runs to an OpenLineage endpoint or file. The client is loaded only when configured. */
package dev.millrace.runtime.openlineage;
