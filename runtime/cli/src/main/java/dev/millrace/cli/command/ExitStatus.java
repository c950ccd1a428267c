package dev.millrace.cli.command;

/** What the process tells its caller. */
public final class ExitStatus {
  public static final int DONE = 0;

  /** The run failed, or a comparison of engines found a difference. */
  public static final int FAILED = 1;

  /** A usage or planning error; nothing ran. */
  public static final int REJECTED = 2;

  private ExitStatus() {}
}
