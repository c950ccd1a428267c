package dev.millrace.runtime.source.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How far a table has been read: every row whose cursor is below the floor, and of the others those
 * with these hashes.
 *
 * @param floor a number, or seconds since 1970, or null while no row has had a cursor
 * @param identity the columns that a row's hash is taken of
 * @param hashes in order, once for each row
 */
record CursorPosition(
    String cursor, @Nullable BigDecimal floor, List<String> identity, LongBuffer hashes) {
  static final CursorPosition START =
      new CursorPosition("", null, List.of(), LongBuffer.allocate(0));

  private static final JsonFactory JSON = new JsonFactory();

  /** As {@code [cursor, floor, hashes in base64, column...]}. */
  String write() {
    ByteBuffer bytes = ByteBuffer.allocate(hashes.limit() * Long.BYTES);
    bytes.asLongBuffer().put(hashes.duplicate());
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartArray();
      json.writeString(cursor);
      json.writeString(floor == null ? null : floor.toPlainString());
      json.writeBinary(bytes.array());
      for (String column : identity) {
        json.writeString(column);
      }
      json.writeEndArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static CursorPosition parse(String text) {
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      String cursor = json.nextTextValue();
      String floor = json.nextTextValue();
      json.nextToken();
      LongBuffer hashes = ByteBuffer.wrap(json.getBinaryValue()).asLongBuffer();
      List<String> identity = new ArrayList<>();
      for (String column = json.nextTextValue(); column != null; column = json.nextTextValue()) {
        identity.add(column);
      }
      return new CursorPosition(
          cursor, floor == null ? null : new BigDecimal(floor), identity, hashes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Says true once for each time that a hash is in the position. */
  LongPredicate matcher() {
    long[] sorted = new long[hashes.limit()];
    hashes.duplicate().get(sorted);
    int[] matched = new int[sorted.length];
    return hash -> {
      int first = 0;
      for (int end = sorted.length; first < end; ) {
        int middle = (first + end) >>> 1;
        first = sorted[middle] < hash ? middle + 1 : first;
        end = sorted[middle] < hash ? end : middle;
      }
      int next = first < sorted.length ? first + matched[first] : first;
      boolean found = next < sorted.length && sorted[next] == hash;
      if (found) {
        matched[first]++;
      }
      return found;
    };
  }
}
