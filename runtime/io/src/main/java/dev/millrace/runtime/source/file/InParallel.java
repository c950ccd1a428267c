package dev.millrace.runtime.source.file;

import dev.millrace.api.MillraceException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works through a source's files side by side. */
public final class InParallel {
  private InParallel() {}

  /**
   * The results in order. Of several failures, the one that comes first in that order is thrown.
   */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (items.size() < 2) {
      return items.stream().map(work).toList();
    }
    List<Supplier<R>> outcomes = items.parallelStream().map(item -> attempt(item, work)).toList();
    return outcomes.stream().map(Supplier::get).toList();
  }

  private static <T, R> Supplier<R> attempt(T item, Function<T, R> work) {
    try {
      R result = work.apply(item);
      return () -> result;
    } catch (MillraceException e) {
      return () -> {
        throw e;
      };
    }
  }
}
