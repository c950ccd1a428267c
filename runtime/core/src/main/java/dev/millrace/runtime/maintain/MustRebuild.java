package dev.millrace.runtime.maintain;

/** An output cannot be maintained, or not cheaply. The message says why, to follow "because". */
public final class MustRebuild extends RuntimeException {
  public MustRebuild(String reason) {
    super(reason, null, false, false);
  }

  /** Why a transform runs, and then why it is not maintained. */
  public String addedTo(String reason) {
    return reason + "; rebuilt because " + getMessage();
  }
}
