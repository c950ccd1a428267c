package dev.millrace.engine.local.expression;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Term;

/** Compiles terms. */
@SuppressWarnings("DoNotCallSuggester")
public final class Kernels {
  private Kernels() {}

  public static Kernel compile(Term term) {
    throw new UnsupportedOperationException();
  }

  public static Selector selector(Term condition) {
    throw new UnsupportedOperationException();
  }

  public static boolean canFail(Term term) {
    return Fallibility.canFail(term);
  }
}
