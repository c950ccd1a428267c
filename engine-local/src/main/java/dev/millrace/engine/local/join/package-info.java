/** Hash joins, and the choice of their order and build sides. */
package dev.millrace.engine.local.join;
