package dev.millrace.runtime.plan;

import java.util.BitSet;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Where the rows of one node of an incremental plan come from, and what has gone wrong on the way.
 *
 * @param lookedUp the columns that are null or missing for an added row with no match
 */
record RowFlow(
    Set<Trait> traits, Set<BatchFault> faults, List<BatchGrouping> groupings, BitSet lookedUp) {
  enum Trait {
    READS_ADDED,
    READS_PREVIOUS,
    READS_WHOLE,
    READS_EARLIER,
    /** Rows that the code itself has made. */
    READS_LITERAL_ROWS,
    /** Rows from before this batch may come through, and are not only compared with. */
    HOLDS_OLD_ROWS,
    /** Each of the output's earlier rows comes through, if only in a group. */
    HOLDS_ALL_EARLIER,
    /** An output's earlier rows are joined to a whole input, as waiting rows would be. */
    MATCHES_EARLIER
  }

  static RowFlow of(Trait... traits) {
    return new RowFlow(Set.of(traits), Set.of(), List.of(), new BitSet());
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  RowFlow with(Trait trait) {
    return and(of(trait));
  }

  RowFlow with(BatchFault fault) {
    return and(new RowFlow(Set.of(), Set.of(fault), List.of(), new BitSet()));
  }

  RowFlow with(BatchGrouping grouping) {
    return and(new RowFlow(Set.of(), Set.of(), List.of(grouping), new BitSet()));
  }

  RowFlow without(Trait trait) {
    Set<Trait> fewer = union(Trait.class, traits, Set.of());
    fewer.remove(trait);
    return new RowFlow(fewer, faults, groupings, lookedUp);
  }

  RowFlow withLookedUp(BitSet columns) {
    return new RowFlow(traits, faults, groupings, columns);
  }

  RowFlow mapGroupings(UnaryOperator<BatchGrouping> change) {
    return new RowFlow(traits, faults, groupings.stream().map(change).toList(), lookedUp);
  }

  /** All that holds of either, where both have their columns in the same places. */
  RowFlow and(RowFlow other) {
    BitSet columns = (BitSet) lookedUp.clone();
    columns.or(other.lookedUp);
    return new RowFlow(
        union(Trait.class, traits, other.traits),
        union(BatchFault.class, faults, other.faults),
        Stream.concat(groupings.stream(), other.groupings.stream()).distinct().toList(),
        columns);
  }

  private static <E extends Enum<E>> Set<E> union(
      Class<E> type, Collection<E> first, Collection<E> second) {
    Set<E> all = EnumSet.noneOf(type);
    all.addAll(first);
    all.addAll(second);
    return all;
  }
}
