package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The optimizer's join order against the joins as they were written. */
class RandomJoinsTest extends EngineFixture {
  private static final int PLANS = Integer.getInteger("millrace.plans", 400);

  @Test
  void reorderedJoinsGiveTheRowsOfTheWrittenOrderAndKeepTheirGuards() {
    int withRows = 0;
    for (int seed = 0; seed < PLANS; seed++) {
      Frame frame = joins(new Random(seed));
      List<String> expected =
          NaiveEngine.rows(frame.plan()).stream().map(Object::toString).sorted().toList();
      assertThat(rows(frame).stream().map(Object::toString).sorted())
          .as("seed %d", seed)
          .isEqualTo(expected);
      withRows += expected.isEmpty() ? 0 : 1;
    }
    assertThat(withRows).isGreaterThan(PLANS / 3);
  }

  private Frame joins(Random random) {
    Frame joined = table(random, 0);
    for (int i = 1, tables = random.nextInt(3, 6); i < tables; i++) {
      Frame all = joined.crossJoin(table(random, i));
      joined =
          switch (random.nextInt(6)) {
            case 0 -> all.filter(condition(random, all));
            case 1 -> all.select(shuffled(all.columns(), random));
            case 2 ->
                joined.join(
                    table(random, i),
                    random.nextBoolean() ? JoinType.LEFT : JoinType.INNER,
                    col("a" + i).eq(col("b0")));
            default -> all;
          };
    }
    Expr where = condition(random, joined);
    for (int more = random.nextInt(3); more > 0; more--) {
      where = where.and(condition(random, joined));
    }
    return joined.filter(where);
  }

  private Frame table(Random random, int number) {
    Supplier<Object> value = () -> random.nextInt(10) == 0 ? null : random.nextInt(3);
    return frame(
        "a%d: int, b%d: int".formatted(number, number),
        random.nextInt(2, 6),
        unused -> row(value.get(), value.get()));
  }

  private static Expr condition(Random random, Frame frame) {
    List<Expr> columns = shuffled(frame.columns(), random).stream().map(Functions::col).toList();
    Expr a = columns.get(0);
    Expr b = columns.get(1);
    Expr c = columns.get(2);
    return switch (random.nextInt(10)) {
      case 0 -> a.le(b);
      case 1 -> a.eqNullSafe(b);
      case 2 -> a.eq(1).and(b.eq(c)).or(a.eq(2).and(b.gt(0)));
      case 3 -> a.plus(1).eq(b);
      case 4 -> a.ne(0).and(lit(5).mod(a).eq(b));
      case 5 -> a.minus(b).ne(0).and(lit(5).mod(a.minus(b)).le(c));
      default -> a.eq(b);
    };
  }

  private static List<String> shuffled(List<String> names, Random random) {
    List<String> shuffled = new ArrayList<>(names);
    Collections.shuffle(shuffled, random);
    return shuffled;
  }
}
