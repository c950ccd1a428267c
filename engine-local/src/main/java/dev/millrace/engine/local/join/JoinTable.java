package dev.millrace.engine.local.join;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.key.KeyTable;
import dev.millrace.engine.local.term.Equality;
import dev.millrace.engine.local.term.Projection;
import dev.millrace.engine.local.vector.Vectors;
import java.util.List;
import java.util.function.Function;

/** The rows of a join's build side, by key. With no keys, every row matches. */
final class JoinTable {
  private final Batch rows;
  private final List<Equality> keys;
  private final KeyTable table;
  private final int[] starts;
  private final int[] rowsByKey;

  /** Each equality's right term is over {@code rows}, and its left one over the rows that probe. */
  JoinTable(Batch rows, List<Equality> keys) {
    this.rows = rows;
    this.keys = keys;
    List<Term> terms = keys.stream().map(Equality::right).toList();
    this.table = new KeyTable(terms.stream().map(Term::type).toList());
    int[] numbers = rows.rows() == 0 ? new int[0] : table.insert(new Projection(terms).apply(rows));
    this.starts = new int[isUnique() ? 0 : table.size() + 2];
    this.rowsByKey = isUnique() ? new int[0] : Vectors.arrange(numbers, starts);
  }

  Batch rows() {
    return rows;
  }

  List<Term> probeTerms() {
    return keys.stream().map(Equality::left).toList();
  }

  /** Whether no two rows share a key, in which case a key's number is its row. */
  boolean isUnique() {
    return table.size() == rows.rows();
  }

  double rowsPerKey() {
    return (double) rows.rows() / Math.max(1, table.size());
  }

  /** For one thread: gives the key number that each row of probe keys matches, or -1. */
  Function<Batch, int[]> finder() {
    Function<Batch, int[]> finder = table.finder();
    return probeKeys -> {
      int[] numbers = finder.apply(probeKeys);
      for (int key = 0; key < keys.size(); key++) {
        boolean[] nulls = probeKeys.column(key).nulls();
        if (nulls != null && !keys.get(key).nullSafe()) {
          for (int row = 0; row < probeKeys.rows(); row++) {
            numbers[row] = nulls[row] ? -1 : numbers[row];
          }
        }
      }
      return numbers;
    };
  }

  /** The rows with each of the key numbers, for a table that is not unique. */
  Candidates candidates(int[] numbers, int count) {
    int[] from = new int[count];
    int[] to = new int[count];
    for (int row = 0; row < count; row++) {
      from[row] = starts[Math.max(0, numbers[row])];
      to[row] = starts[numbers[row] + 1];
    }
    return new Candidates(from, to, rowsByKey);
  }

  /** Each row's key number, for a table that is not unique. */
  int[] keyOfRow() {
    int[] numbers = new int[rowsByKey.length];
    for (int key = 0; key < table.size(); key++) {
      for (int position = starts[key]; position < starts[key + 1]; position++) {
        numbers[rowsByKey[position]] = key;
      }
    }
    return numbers;
  }
}
