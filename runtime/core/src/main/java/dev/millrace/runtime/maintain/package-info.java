/**
 * Works out the change to a derived dataset from the changes to its inputs, as a rewrite of its
 * plan. It knows no storage and no engine.
 */
package dev.millrace.runtime.maintain;
