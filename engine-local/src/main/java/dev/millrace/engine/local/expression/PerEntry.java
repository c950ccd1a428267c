package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a term of one text column once for each entry of the column's dictionary. Only for
 * terms that cannot fail, since a dictionary may hold values that no row has.
 */
final class PerEntry implements Kernel {
  /** Threads read different dictionaries at once, so several are remembered. */
  private static final int SLOTS = 32;

  /**
   * The results, absent until they pay off, are for each entry and then for null. {@code ofEntries}
   * is the same for rows that are not null, and has no null flags unless those need them.
   */
  private record Seen(
      BytesVector dictionary, long rows, @Nullable Vector results, @Nullable Vector ofEntries) {}

  private final int column;
  private final Kernel kernel;
  private final AtomicReferenceArray<@Nullable Seen> seen = new AtomicReferenceArray<>(SLOTS);

  PerEntry(Term term) {
    this.column = term.columns().nextSetBit(0);
    this.kernel =
        TermCompiler.ENTRIES.compile(
            term.mapColumns(only -> new Term.Column(0, only.name(), only.type())));
  }

  static boolean suits(Term term) {
    return term.columns().cardinality() == 1 && readsText(term) && !Fallibility.canFail(term);
  }

  private static boolean readsText(Term term) {
    return term.contains(part -> part instanceof Term.Column && part.type().equals(Type.STRING));
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector input = batch.column(column);
    if (input instanceof DictionaryVector coded) {
      Seen known = see(coded.dictionary(), coded.size());
      Vector results = coded.nulls() == null ? known.ofEntries() : known.results();
      if (results != null) {
        return lookUp(results, coded);
      }
    }
    return apply(input);
  }

  private Vector apply(Vector input) {
    return kernel.evaluate(new Batch(input.size(), List.of(input)));
  }

  @SuppressWarnings("ReferenceEquality") // Batches share a dictionary by reference.
  private Seen see(BytesVector dictionary, int rows) {
    int slot = System.identityHashCode(dictionary) % SLOTS;
    Seen before = seen.get(slot);
    long total = rows;
    if (before != null && before.dictionary() == dictionary) {
      if (before.results() != null) {
        return before;
      }
      total += before.rows();
    }
    Seen now =
        total > dictionary.size()
            ? compute(dictionary, total)
            : new Seen(dictionary, total, null, null);
    seen.set(slot, now);
    return now;
  }

  private Seen compute(BytesVector dictionary, long rows) {
    Vector results = coded(apply(withNullAtEnd(dictionary)));
    boolean flagged = results instanceof ObjectVector;
    for (int entry = 0; entry < dictionary.size(); entry++) {
      flagged |= results.isNull(entry);
    }
    return new Seen(
        dictionary, rows, results, flagged ? results : Vectors.withNulls(results, null));
  }

  private static Vector withNullAtEnd(BytesVector dictionary) {
    int entries = dictionary.size();
    int[] offsets = Arrays.copyOf(dictionary.offsets(), entries + 2);
    offsets[entries + 1] = offsets[entries];
    boolean[] nulls = new boolean[entries + 1];
    nulls[entries] = true;
    return new BytesVector(dictionary.type(), entries + 1, dictionary.data(), offsets, nulls);
  }

  /** Text results as a dictionary of their own, so that rows take codes rather than copies. */
  private static Vector coded(Vector results) {
    if (!(results instanceof BytesVector text)) {
      return results;
    }
    int size = text.size();
    BytesVector entries = new BytesVector(text.type(), size, text.data(), text.offsets(), null);
    return new DictionaryVector(size, Vectors.range(0, size), entries, text.nulls());
  }

  private static Vector lookUp(Vector results, DictionaryVector input) {
    int size = input.size();
    int[] codes = input.codes();
    if (input.nulls() != null) {
      codes = new int[size];
      for (int row = 0; row < size; row++) {
        codes[row] = input.isNull(row) ? results.size() - 1 : input.codes()[row];
      }
    }
    return results.take(codes, size);
  }
}
