package dev.millrace.runtime.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.storage.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A SHA-256 hash of a sequence of parts, which cannot run into one another. */
public final class Digest {
  private final MessageDigest sha = Sha256.start();

  public static String of(Iterable<String> parts) {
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
