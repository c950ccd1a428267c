package dev.millrace.runtime.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 hash of a sequence of parts, which cannot run into one another. */
final class Digest {
  private final MessageDigest sha;

  Digest() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }

  static String of(Iterable<String> parts) {
    Digest digest = new Digest();
    parts.forEach(digest::add);
    return digest.finish();
  }

  Digest add(String text) {
    return add(text.getBytes(UTF_8));
  }

  Digest add(byte[] bytes) {
    sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    sha.update(bytes);
    return this;
  }

  Digest add(InputStream bytes) throws IOException {
    bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha));
    return this;
  }

  String finish() {
    return HexFormat.of().formatHex(sha.digest());
  }
}
