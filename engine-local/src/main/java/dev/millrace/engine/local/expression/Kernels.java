package dev.millrace.engine.local.expression;

import dev.millrace.api.plan.Term;

/** Compiles terms. */
public final class Kernels {
  private Kernels() {}

  public static Kernel compile(Term term) {
    return TermCompiler.ROWS.compile(Folding.fold(term));
  }

  public static Selector selector(Term condition) {
    return new Conjunction(Folding.fold(condition));
  }
}
