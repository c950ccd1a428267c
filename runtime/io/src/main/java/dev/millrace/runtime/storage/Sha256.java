package dev.millrace.runtime.storage;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash by which code and files are recognised. */
public final class Sha256 {
  private Sha256() {}

  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }
}
