package dev.millrace.engine.local.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.Term;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * A LIKE pattern over UTF-8 bytes: pieces separated by {@code %}, each of which is matched at the
 * first place it fits, so matching never backtracks.
 */
final class LikePattern {
  /** Stands for {@code _}; UTF-8 never uses this byte. */
  private static final byte ANY_CHARACTER = (byte) 0xFF;

  private static final byte[] EMPTY = {};
  private static final int NO_MATCH = -1;

  private final byte[][] pieces;

  private LikePattern(byte[]... pieces) {
    this.pieces = pieces;
  }

  static LikePattern parse(String pattern) {
    List<byte[]> pieces = new ArrayList<>();
    ByteArrayOutputStream piece = new ByteArrayOutputStream();
    boolean escaped = false;
    for (byte next : pattern.getBytes(UTF_8)) {
      if (!escaped && next == '%') {
        pieces.add(piece.toByteArray());
        piece.reset();
      } else if (escaped || next != '\\') {
        piece.write(!escaped && next == '_' ? ANY_CHARACTER : next);
      }
      escaped = !escaped && next == '\\';
    }
    pieces.add(piece.toByteArray());
    return new LikePattern(pieces.toArray(byte[][]::new));
  }

  /** CONTAINS, STARTS_WITH and ENDS_WITH, when they look for a literal. */
  static Loop loop(Term.Call call) {
    if (!(call.arguments().get(1) instanceof Term.Literal literal
        && literal.value() instanceof String text)) {
      return Loop.NONE;
    }
    byte[] sought = text.getBytes(UTF_8);
    LikePattern pattern =
        switch (call.function()) {
          case STARTS_WITH -> new LikePattern(sought, EMPTY);
          case ENDS_WITH -> new LikePattern(EMPTY, sought);
          default -> new LikePattern(EMPTY, sought, EMPTY);
        };
    return arguments -> pattern.matches(arguments[0]);
  }

  Vector matches(Vector vector) {
    Slices text = Slices.of(vector);
    boolean[] result = new boolean[vector.size()];
    for (int row = 0; row < result.length; row++) {
      result[row] = matches(text.data(), text.start(row), text.end(row));
    }
    return new BooleanVector(result.length, result, vector.nulls());
  }

  private boolean matches(byte[] data, int start, int end) {
    int last = pieces.length - 1;
    int position = matchAt(pieces[0], data, start, end);
    if (last == 0) {
      return position == end;
    }
    for (int i = 1; i < last && position != NO_MATCH; i++) {
      position = find(pieces[i], data, position, end);
    }
    return position != NO_MATCH && endsWith(pieces[last], data, position, end);
  }

  /** Where the first match at or after {@code from} ends. */
  private static int find(byte[] piece, byte[] data, int from, int end) {
    if (piece.length == 0) {
      return from;
    }
    byte first = piece[0];
    for (int start = from; start <= end - piece.length; start++) {
      if (data[start] == first || first == ANY_CHARACTER) {
        int matchEnd = matchAt(piece, data, start, end);
        if (matchEnd != NO_MATCH) {
          return matchEnd;
        }
      }
    }
    return NO_MATCH;
  }

  private static boolean endsWith(byte[] piece, byte[] data, int from, int end) {
    int position = end;
    for (int i = piece.length - 1; i >= 0; i--) {
      position--;
      while (piece[i] == ANY_CHARACTER
          && position > from
          && TextLoops.isContinuation(data[position])) {
        position--;
      }
      if (position < from || (piece[i] != ANY_CHARACTER && piece[i] != data[position])) {
        return false;
      }
    }
    return true;
  }

  /** Where a match that begins at {@code start} ends. */
  private static int matchAt(byte[] piece, byte[] data, int start, int end) {
    int position = start;
    for (byte wanted : piece) {
      if (position == end || (wanted != data[position] && wanted != ANY_CHARACTER)) {
        return NO_MATCH;
      }
      position = wanted == ANY_CHARACTER ? TextLoops.skip(data, position, end, 1) : position + 1;
    }
    return position;
  }
}
