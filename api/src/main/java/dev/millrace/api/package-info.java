/** Declares pipelines: the annotations, and the builders over the same immutable model. */
package dev.millrace.api;
