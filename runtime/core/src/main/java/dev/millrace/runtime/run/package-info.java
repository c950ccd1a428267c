/** Runs a plan: order, tries, what a transform is given, and hooks. */
package dev.millrace.runtime.run;
