/** Decides, without an engine, whether a transform runs and which rows it reads. */
package dev.millrace.runtime.decide;
