package dev.millrace.runtime.source.file;

import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.storage.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The hash by which a file is known again. */
public final class ContentHash {
  private ContentHash() {}

  /** Of the unpacked bytes. Those of an archive are its data files', one after another. */
  public static String unpacked(FileBytes file, @Nullable FileFormat format) {
    MessageDigest digest = Sha256.start();
    for (FileBytes member : file.members(name -> FileListing.mayBeData(name, format))) {
      try (InputStream content = member.unpacked(0, member.size())) {
        add(content, digest);
      } catch (IOException e) {
        throw member.failure(e);
      }
    }
    return text(digest);
  }

  public static String stored(FileBytes file) {
    MessageDigest digest = Sha256.start();
    try (InputStream content = file.stored(0, file.size())) {
      add(content, digest);
    } catch (IOException e) {
      throw file.failure(e);
    }
    return text(digest);
  }

  private static void add(InputStream content, MessageDigest digest) throws IOException {
    content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
  }

  private static String text(MessageDigest digest) {
    return "sha256:" + Sha256.text(digest);
  }
}
