package dev.millrace.engine.local.vector;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts vectors of one type end to end. */
public final class Concatenation {
  private final Type type;
  private final List<Vector> parts;
  private final int size;

  private Concatenation(Type type, List<Vector> parts) {
    this.type = type;
    this.parts = parts;
    long rows = 0;
    for (Vector part : parts) {
      rows += part.size();
    }
    this.size = Vectors.arrayLength(rows);
  }

  public static Vector of(Type type, List<Vector> parts) {
    if (parts.isEmpty()) {
      return Vector.of(type, List.of());
    }
    return parts.size() == 1 ? parts.get(0) : new Concatenation(type, parts).join();
  }

  /** One column of all the batches. */
  public static Vector column(Type type, List<Batch> batches, int column) {
    List<Vector> parts = new ArrayList<>(batches.size());
    for (Batch batch : batches) {
      parts.add(batch.column(column));
    }
    return of(type, parts);
  }

  private Vector join() {
    if (all(BooleanVector.class)) {
      return new BooleanVector(
          size, fill(new boolean[size], part -> ((BooleanVector) part).values()), nulls());
    } else if (all(IntVector.class)) {
      return new IntVector(
          type, size, fill(new int[size], part -> ((IntVector) part).values()), nulls());
    } else if (all(LongVector.class)) {
      return new LongVector(
          type, size, fill(new long[size], part -> ((LongVector) part).values()), nulls());
    } else if (all(DoubleVector.class)) {
      return new DoubleVector(
          type, size, fill(new double[size], part -> ((DoubleVector) part).values()), nulls());
    } else if (type.kind() == Type.Kind.STRING || type.kind() == Type.Kind.BINARY) {
      return all(DictionaryVector.class) ? coded() : flat();
    }
    @Nullable Object[] values = new Object[size];
    int next = 0;
    for (Vector part : parts) {
      for (int row = 0; row < part.size(); row++) {
        values[next++] = part.get(row);
      }
    }
    return new ObjectVector(type, size, values);
  }

  private boolean all(Class<? extends Vector> kind) {
    return parts.stream().allMatch(kind::isInstance);
  }

  private <A> A fill(A array, Function<Vector, @Nullable Object> values) {
    int next = 0;
    for (Vector part : parts) {
      Object source = values.apply(part);
      if (source != null) {
        System.arraycopy(source, 0, array, next, part.size());
      }
      next += part.size();
    }
    return array;
  }

  private boolean @Nullable [] nulls() {
    return parts.stream().allMatch(part -> part.nulls() == null)
        ? null
        : fill(new boolean[size], Vector::nulls);
  }

  /** Keeps the codes, unless the dictionaries together are longer than the rows. */
  private Vector coded() {
    IdentityHashMap<Vector, Integer> firstCodes = new IdentityHashMap<>();
    List<Vector> dictionaries = new ArrayList<>();
    long entries = 0;
    for (Vector part : parts) {
      BytesVector dictionary = ((DictionaryVector) part).dictionary();
      if (firstCodes.putIfAbsent(dictionary, (int) entries) == null) {
        dictionaries.add(dictionary);
        entries += dictionary.size();
      }
    }
    if (entries > size && dictionaries.size() > 1) {
      return flat();
    }
    int[] codes = new int[size];
    int next = 0;
    for (Vector part : parts) {
      DictionaryVector coded = (DictionaryVector) part;
      int first = requireNonNull(firstCodes.get(coded.dictionary()));
      int[] own = coded.codes();
      for (int row = 0; row < part.size(); row++) {
        codes[next + row] = first + own[row];
      }
      next += part.size();
    }
    return new DictionaryVector(size, codes, (BytesVector) of(type, dictionaries), nulls());
  }

  private Vector flat() {
    List<BytesVector> texts = parts.stream().map(BytesVector::flatten).toList();
    long bytes = 0;
    for (BytesVector text : texts) {
      bytes += text.offsets()[text.size()] - text.offsets()[0];
    }
    byte[] data = new byte[Vectors.arrayLength(bytes)];
    int[] offsets = new int[size + 1];
    int next = 0;
    for (BytesVector text : texts) {
      int[] own = text.offsets();
      int shift = offsets[next] - own[0];
      System.arraycopy(text.data(), own[0], data, offsets[next], own[text.size()] - own[0]);
      for (int row = 1; row <= text.size(); row++) {
        offsets[next + row] = own[row] + shift;
      }
      next += text.size();
    }
    return new BytesVector(type, size, data, offsets, nulls());
  }
}
