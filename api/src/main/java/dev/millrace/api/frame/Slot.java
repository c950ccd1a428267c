package dev.millrace.api.frame;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What tells one column from another of the same name.
 *
 * @param identity the same object for as long as operations pass the column on unchanged
 * @param alias what {@link Frame#as} called the column's frame
 * @param joinedFrom the frames in which the column entered a join
 * @param hidden a key that a join on names left out, which only its alias or frame still reaches
 */
record Slot(Object identity, @Nullable String alias, List<Relation> joinedFrom, boolean hidden) {
  static Slot fresh() {
    return new Slot(new Object(), null, List.of(), false);
  }

  Slot aliased(String name) {
    return new Slot(identity, name, joinedFrom, hidden);
  }

  Slot joined(Relation side) {
    return new Slot(
        identity, alias, Stream.concat(joinedFrom.stream(), Stream.of(side)).toList(), hidden);
  }

  Slot hide() {
    return new Slot(identity, alias, joinedFrom, true);
  }

  Slot reveal() {
    return new Slot(identity, alias, joinedFrom, false);
  }
}
