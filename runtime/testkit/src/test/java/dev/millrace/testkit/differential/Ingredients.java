package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The expressions over one frame that are known not to fail on its rows, to build others from. */
final class Ingredients {
  private record Typed(Expr expr, Type type) {}

  private final Dice dice;
  private final AwkwardValues values;
  private final List<Typed> known = new ArrayList<>();
  private Type last = Type.INT;

  Ingredients(Dice dice, Schema schema) {
    this.dice = dice;
    this.values = new AwkwardValues(dice);
    schema.fields().forEach(field -> add(col(field.name()), field.type()));
  }

  void add(Expr expr, Type type) {
    known.add(new Typed(expr, type));
  }

  Dice dice() {
    return dice;
  }

  AwkwardValues values() {
    return values;
  }

  Expr any() {
    return of(type -> true);
  }

  Expr comparable() {
    return of(Operands::isComparable);
  }

  Expr number() {
    return of(type -> type.kind().isNumeric());
  }

  Expr integer() {
    return of(type -> type.kind().isIntegral());
  }

  Expr exactNumber() {
    return of(type -> type.kind().isNumeric() && !type.kind().isFloating());
  }

  Expr text() {
    return of(Type.Kind.STRING);
  }

  Expr bytes() {
    return of(Type.Kind.STRING, Type.Kind.BINARY);
  }

  Expr moment() {
    return of(Type.Kind.DATE, Type.Kind.TIMESTAMP, Type.Kind.TIMESTAMP_NTZ);
  }

  Expr condition() {
    return dice.percent(40) ? of(Type.Kind.BOOLEAN) : comparable().le(alike());
  }

  /** A count or a position that is safe to use as a length. */
  Expr small() {
    return dice.percent(60) ? lit(dice.between(-3, 6)) : integer().mod(7);
  }

  /** Something that is likely to have a common type with the operand before it. */
  Expr alike() {
    Type previous = last;
    if (dice.percent(4)) {
      return dice.percent(50) ? any() : lit(null);
    }
    boolean numeric = previous.kind().isNumeric() && dice.percent(50);
    return numeric ? number() : of(previous::equals);
  }

  /** A plain value of the previous operand's type, or null. */
  @Nullable Object constant() {
    return last.kind().isNested() || last.equals(Type.NULL) || dice.percent(10)
        ? null
        : values.value(last);
  }

  Expr of(Type.Kind... kinds) {
    return of(type -> List.of(kinds).contains(type.kind()));
  }

  private Expr of(Predicate<Type> wanted) {
    List<Typed> fitting = known.stream().filter(typed -> wanted.test(typed.type())).toList();
    List<Type> plain = AwkwardValues.PLAIN_TYPES.stream().filter(wanted).toList();
    if (fitting.isEmpty() && plain.isEmpty()) {
      return Functions.array(any(), alike());
    }
    if (fitting.isEmpty() || (!plain.isEmpty() && dice.percent(15))) {
      last = dice.pick(plain);
      return lit(values.value(last));
    }
    Typed chosen = dice.pick(fitting);
    last = chosen.type();
    return chosen.expr();
  }
}
