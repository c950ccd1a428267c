package dev.millrace.engine.local.expression;

import dev.millrace.api.MillraceException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** Digests and hexadecimal forms of bytes. */
final class Hashes {
  private Hashes() {}

  static Object digest(String algorithm, Object bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest((byte[]) bytes));
    } catch (NoSuchAlgorithmException missing) {
      throw new MillraceException("This Java runtime has no " + algorithm + " digest.", missing);
    }
  }

  static Object crc32(Object[] values) {
    CRC32 checksum = new CRC32();
    checksum.update((byte[]) values[0]);
    return checksum.getValue();
  }

  static Object hex(Object[] values) {
    return HexFormat.of().withUpperCase().formatHex((byte[]) values[0]);
  }
}
