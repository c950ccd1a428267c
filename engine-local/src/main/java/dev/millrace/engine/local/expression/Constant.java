package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.Term;

/** A literal, as a vector whose arrays every batch shares. */
final class Constant implements Kernel {
  private final Term.Literal literal;
  private volatile Vector longest;

  Constant(Term.Literal literal) {
    this.literal = literal;
    this.longest = Vector.repeat(literal.type(), literal.value(), 1);
  }

  @Override
  public Vector evaluate(Batch batch) {
    int rows = batch.rows();
    Vector all = longest;
    if (all.size() < rows) {
      all = Vector.repeat(literal.type(), literal.value(), rows);
      longest = all;
    }
    if (all.size() == rows) {
      return all;
    } else if (all instanceof IntVector ints) {
      return new IntVector(all.type(), rows, ints.values(), all.nulls());
    } else if (all instanceof LongVector longs) {
      return new LongVector(all.type(), rows, longs.values(), all.nulls());
    } else if (all instanceof DoubleVector doubles) {
      return new DoubleVector(all.type(), rows, doubles.values(), all.nulls());
    } else if (all instanceof DictionaryVector coded) {
      return new DictionaryVector(rows, coded.codes(), coded.dictionary(), all.nulls());
    }
    return all.take(new int[rows], rows);
  }
}
