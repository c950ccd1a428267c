package dev.millrace.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** UTF-8 that is put together by one thread, without the locks of the JDK's buffers. */
final class TextBuffer {
  private static final int LONG_CHARACTERS = 20;

  private byte[] bytes;
  private int size;

  TextBuffer(long expectedBytes) {
    bytes = new byte[(int) Math.min(expectedBytes, 1 << 24)];
  }

  /** Adds an ASCII character. */
  void add(char character) {
    makeRoom(1);
    bytes[size++] = (byte) character;
  }

  void add(String text) {
    add(text.getBytes(UTF_8));
  }

  void add(byte[] text) {
    add(text, 0, text.length);
  }

  void add(byte[] text, int from, int to) {
    makeRoom(to - from);
    System.arraycopy(text, from, bytes, size, to - from);
    size += to - from;
  }

  void addNumber(long value) {
    makeRoom(LONG_CHARACTERS);
    size = NumberOutput.outputLong(value, bytes, size);
  }

  /** Adds a number that is not negative, with zeros before it. */
  void addDigits(long value, int count) {
    makeRoom(count);
    long rest = value;
    for (int at = size + count - 1; at >= size; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += count;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  private void makeRoom(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
    }
  }
}
