package dev.millrace.api.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects values into one {@link Vector}. The primitive methods take a value in the form that the
 * type's vector holds. Used once, by one thread.
 */
public final class VectorBuilder {
  private enum Storage {
    BOOLEANS,
    INTS,
    LONGS,
    DOUBLES,
    BYTES,
    OBJECTS
  }

  private final Type type;
  private Storage storage;
  private int size;
  private int capacity;
  private boolean @Nullable [] nulls;
  private boolean[] booleans = {};
  private int[] ints = {};
  private long[] longs = {};
  private double[] doubles = {};
  private byte[] bytes = {};
  private @Nullable Object[] objects = {};

  public VectorBuilder(Type type, int expectedSize) {
    this.type = type;
    this.storage =
        switch (type.kind()) {
          case BOOLEAN -> Storage.BOOLEANS;
          case BYTE, SHORT, INT, DATE -> Storage.INTS;
          case LONG, TIMESTAMP, TIMESTAMP_NTZ, DECIMAL -> Storage.LONGS;
          case FLOAT, DOUBLE -> Storage.DOUBLES;
          case STRING, BINARY -> Storage.BYTES;
          case ARRAY, STRUCT, MAP, NULL -> Storage.OBJECTS;
        };
    resize(Math.max(1, expectedSize));
  }

  public int size() {
    return size;
  }

  public void addNull() {
    int row = nextRow();
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
    if (storage == Storage.BYTES) {
      ints[row + 1] = ints[row];
    }
  }

  public void addBoolean(boolean value) {
    int row = nextRow();
    booleans[row] = value;
  }

  public void addInt(int value) {
    int row = nextRow();
    ints[row] = value;
  }

  public void addLong(long value) {
    int row = nextRow();
    if (storage == Storage.LONGS) {
      longs[row] = value;
    } else {
      objects[row] = BigDecimal.valueOf(value, scale());
    }
  }

  public void addDouble(double value) {
    int row = nextRow();
    doubles[row] = value;
  }

  public void addBytes(byte[] value, int from, int length) {
    int row = nextRow();
    int end = Math.addExact(ints[row], length);
    if (end > bytes.length) {
      bytes =
          Arrays.copyOf(
              bytes,
              (int)
                  Math.max(
                      end,
                      Math.min(Integer.MAX_VALUE - 8, Math.max(2L * bytes.length, 8L * capacity))));
    }
    System.arraycopy(value, from, bytes, ints[row], length);
    ints[row + 1] = end;
  }

  /** Adds a Java value, as {@link Type} lists them. */
  public void add(@Nullable Object value) {
    if (value == null) {
      addNull();
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> addBoolean((Boolean) value);
      case BYTE, SHORT, INT -> addInt(((Number) value).intValue());
      case DATE -> addInt(Math.toIntExact(((LocalDate) value).toEpochDay()));
      case LONG -> addLong(((Number) value).longValue());
      case TIMESTAMP -> addLong(Micros.of((Instant) value));
      case TIMESTAMP_NTZ -> addLong(Micros.of((LocalDateTime) value));
      case FLOAT, DOUBLE -> addDouble(((Number) value).doubleValue());
      case DECIMAL -> addDecimal(((BigDecimal) value).setScale(scale(), RoundingMode.UNNECESSARY));
      case STRING, BINARY -> {
        byte[] encoded = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
        addBytes(encoded, 0, encoded.length);
      }
      case ARRAY, STRUCT, MAP, NULL -> addObject(value);
    }
  }

  public Vector build() {
    return switch (storage) {
      case BOOLEANS -> new BooleanVector(size, booleans, nulls);
      case INTS -> new IntVector(type, size, ints, nulls);
      case LONGS -> new LongVector(type, size, longs, nulls);
      case DOUBLES -> new DoubleVector(type, size, doubles, nulls);
      case BYTES -> new BytesVector(type, size, bytes, ints, nulls);
      case OBJECTS -> new ObjectVector(type, size, objects);
    };
  }

  private void addDecimal(BigDecimal value) {
    BigInteger unscaled = value.unscaledValue();
    if (unscaled.bitLength() < Long.SIZE) {
      addLong(unscaled.longValue());
      return;
    }
    if (storage == Storage.LONGS) {
      Vector narrow = build();
      objects = new Object[capacity];
      for (int row = 0; row < size; row++) {
        objects[row] = narrow.get(row);
      }
      storage = Storage.OBJECTS;
    }
    addObject(value);
  }

  private void addObject(Object value) {
    int row = nextRow();
    objects[row] = value;
  }

  private int scale() {
    return ((Type.Decimal) type).scale();
  }

  private int nextRow() {
    if (size == capacity) {
      resize(Math.multiplyExact(capacity, 2));
    }
    return size++;
  }

  private void resize(int rows) {
    capacity = rows;
    if (nulls != null) {
      nulls = Arrays.copyOf(nulls, rows);
    }
    switch (storage) {
      case BOOLEANS -> booleans = Arrays.copyOf(booleans, rows);
      case INTS, BYTES -> ints = Arrays.copyOf(ints, rows + 1);
      case LONGS -> longs = Arrays.copyOf(longs, rows);
      case DOUBLES -> doubles = Arrays.copyOf(doubles, rows);
      case OBJECTS -> objects = Arrays.copyOf(objects, rows);
    }
  }
}
