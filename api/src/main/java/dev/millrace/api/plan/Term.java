package dev.millrace.api.plan;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A checked expression over one row of a plan's input. {@code toString} is for messages. */
public sealed interface Term extends Serializable {
  Type type();

  /** The terms that this one is computed from. */
  default List<Term> arguments() {
    return List.of();
  }

  /** This term with each column replaced. */
  default Term mapColumns(Function<Column, Term> replace) {
    return rewrite(term -> term instanceof Column column ? replace.apply(column) : term);
  }

  /** Applies {@code rule} to each part of this term, after that part's arguments. */
  default Term rewrite(UnaryOperator<Term> rule) {
    List<Term> arguments = new ArrayList<>(arguments().size());
    for (Term argument : arguments()) {
      arguments.add(argument.rewrite(rule));
    }
    return rule.apply(withArguments(arguments));
  }

  /** Whether this term or any part of it passes the test. */
  default boolean contains(Predicate<Term> test) {
    if (test.test(this)) {
      return true;
    }
    for (Term argument : arguments()) {
      if (argument.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** The number of terms on the longest path down from this one, itself included. */
  default int height() {
    int below = 0;
    for (Term argument : arguments()) {
      below = Math.max(below, argument.height());
    }
    return below + 1;
  }

  /** Whether this term reads the current date or time. */
  default boolean usesClock() {
    return contains(term -> term instanceof Literal literal && literal.isClock());
  }

  /** This term computed from other arguments of the same types. */
  default Term withArguments(List<Term> mapped) {
    if (this instanceof Call call) {
      return new Call(call.function(), mapped, call.type());
    }
    if (this instanceof Lambda lambda) {
      return new Lambda(lambda.name(), lambda.body(), mapped, lambda.type());
    }
    return this;
  }

  /** The positions of the columns that this term reads. */
  default BitSet columns() {
    BitSet used = new BitSet();
    if (this instanceof Column column) {
      used.set(column.index());
    }
    for (Term argument : arguments()) {
      used.or(argument.columns());
    }
    return used;
  }

  /** The input's column at {@code index}. The name is only for messages. */
  record Column(int index, String name, Type type) implements Term {
    public static Column of(Schema schema, int index) {
      return new Column(index, schema.field(index).name(), schema.type(index));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * A Java value, as {@link Type} lists them.
   *
   * @param isClock whether the value is the run's current timestamp. An engine treats it as any
   *     other constant
   */
  record Literal(@Nullable Object value, Type type, boolean isClock) implements Term {
    public Literal(@Nullable Object value, Type type) {
      this(value, type, false);
    }

    /** The current timestamp, as read at {@code now}. */
    public static Literal clock(Instant now) {
      return new Literal(now.truncatedTo(ChronoUnit.MICROS), Type.TIMESTAMP, true);
    }

    @Override
    public String toString() {
      return isClock ? "current_timestamp()" : Notation.value(value);
    }
  }

  /**
   * An element or its index, in the body of a call that {@link ScalarFunction#bindsVariables binds}
   * it. It means the innermost such call that lists an equal variable.
   */
  record Variable(String name, Type type) implements Term {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A built-in function, whose arguments already have the types that it documents. */
  record Call(ScalarFunction function, List<Term> arguments, Type type) implements Term {
    public Call {
      arguments = List.copyOf(arguments);
    }

    // A record's own methods, like streams, use several times the stack for each level.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Call call
          && function == call.function
          && type.equals(call.type)
          && arguments.equals(call.arguments);
    }

    @Override
    public int hashCode() {
      return 31 * function.name().hashCode() + arguments.hashCode();
    }

    @Override
    public String toString() {
      List<String> texts = new ArrayList<>();
      for (Term argument : arguments) {
        texts.add(argument.toString());
      }
      return written(texts);
    }

    private String written(List<String> texts) {
      return switch (function) {
        case CAST, TRY_CAST -> Notation.cast(function, texts.get(0), type);
        case FIELD ->
            texts.get(0)
                + "."
                + ((Type.Struct) arguments.get(0).type())
                    .fields()
                    .get(Integer.parseInt(texts.get(1)))
                    .name();
        default -> Notation.call(function, texts);
      };
    }
  }

  /** A user's function of the arguments' Java values. */
  record Lambda(String name, Body body, List<Term> arguments, Type type) implements Term {
    public Lambda {
      arguments = List.copyOf(arguments);
    }

    /**
     * Takes and gives Java values as {@link Type} lists them, nulls too. The list is only lent.
     * Called from several threads; fails with a {@link DataException}.
     */
    @FunctionalInterface
    public interface Body extends Serializable {
      @Nullable Object apply(List<@Nullable Object> values);
    }

    @Override
    public String toString() {
      return Notation.named(name, arguments.stream().map(Term::toString).toList());
    }
  }
}
