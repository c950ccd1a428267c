package dev.millrace.runtime.maintain;

/** When a derived dataset is brought up to date from its inputs' changes, and not rebuilt. */
public enum MaintainMode {
  /** When the inputs are large and their changes small. */
  AUTO,
  /** Whenever the plan allows it. */
  ALWAYS,
  NEVER
}
