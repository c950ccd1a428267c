package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What brings a stored result up to date: stored rows that go, and rows that come. */
public final class Patch {
  private final Plan insert;
  private final boolean replacesAll;
  private final @Nullable ChangedKeys evicted;
  private final List<Term> keys;

  private Patch(Plan insert, boolean replacesAll, @Nullable ChangedKeys evicted, List<Term> keys) {
    this.insert = insert;
    this.replacesAll = replacesAll;
    this.evicted = evicted;
    this.keys = keys;
  }

  static Patch nothing(Schema schema) {
    return adding(Evaluation.noRows(schema));
  }

  static Patch adding(Plan rows) {
    return new Patch(rows, false, null, List.of());
  }

  /** The rows take the place of the stored ones in which the terms give one of the keys. */
  static Patch replacing(ChangedKeys keys, List<Term> terms, Plan rows) {
    return new Patch(rows, false, keys.size() == 0 ? null : keys, terms);
  }

  static Patch replacingAll(Plan rows) {
    return new Patch(rows, true, null, List.of());
  }

  public Plan insert() {
    return insert;
  }

  /** Whether {@link #insert} is the whole result. */
  public boolean replacesAll() {
    return replacesAll;
  }

  /** Whether some stored rows go, and others stay. */
  public boolean evicts() {
    return evicted != null;
  }

  /** The rows that go, if it {@link #evicts}, of a plan that starts with the result's columns. */
  public Plan evicted(Plan stored) {
    return requireNonNull(evicted).matching(stored, keys);
  }

  public Plan spared(Plan stored) {
    return evicted == null ? stored : evicted.notMatching(stored, keys);
  }

  /** The result, once the patch is applied. */
  public Plan appliedTo(Plan stored) {
    return replacesAll ? insert : new Plan.Union(List.of(spared(stored), insert), stored.schema());
  }
}
