package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import dev.millrace.api.spi.Source;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** Random plans over awkward rows. Every step keeps the same columns, so any can follow any. */
final class RandomFrames {
  private static final String COLUMNS = "i: int, k: long, s: string, d: decimal(25,2), x: double";
  private static final List<String> NAMES = List.of("i", "k", "s", "d", "x");
  private static final List<Long> LONGS =
      List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, -1L, 0L, 1L, 2L, 3L, 1L << 40, Long.MAX_VALUE);
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "a\0",
          "b",
          "é",
          "\uFFFD",
          "😀",
          "a long shared start 1",
          "a long shared start 2");
  private static final List<String> DECIMALS =
      List.of(
          "-0.01",
          "0.00",
          "1.00",
          "2.50",
          "92233720368547758.07",
          "-92233720368547758.08",
          "1000000000000000000.00");

  private final Random random;
  private final Function<Source, Frame> frames;
  private final List<Frame> made = new ArrayList<>();

  RandomFrames(long seed, Function<Source, Frame> frames) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.frames = frames;
  }

  Frame plan() {
    Frame input = step(3);
    return switch (random.nextInt(5)) {
      case 0 ->
          input
              .groupBy(someColumns())
              .agg(
                  aggregate().as("a"),
                  aggregate().as("b"),
                  countDistinct(column(), column()).as("c"));
      case 1 -> input.agg(aggregate().as("a"), countDistinct(column()).as("b"));
      case 2 -> capped(input, 25).select(col("i"), col("s"), windowed().as("w"));
      case 3 -> input.select(someColumns());
      default -> input;
    };
  }

  private Frame step(int depth) {
    if (!made.isEmpty() && random.nextInt(8) == 0) {
      return pick(made);
    }
    Frame frame =
        depth == 0
            ? source()
            : switch (random.nextInt(10)) {
              case 0, 1 -> step(depth - 1).filter(condition(Functions::col));
              case 2 -> step(depth - 1).union(step(depth - 1));
              case 3 ->
                  step(depth - 1)
                      .groupBy("i", "s")
                      .agg(max("k").as("k"), min("d").as("d"), max("x").as("x"))
                      .select(NAMES);
              case 4 -> capped(step(depth - 1), 1 + random.nextInt(20));
              case 5 ->
                  step(depth - 1)
                      .withColumn("i", explodeOuter(when(col("i").gt(1), array(col("i"), lit(0)))))
                      .distinct();
              case 6 ->
                  step(depth - 1)
                      .withColumn(
                          "i",
                          rank().over(Window.partitionBy(column()).orderBy(direction(column()))));
              default -> join(small(step(depth - 1)), small(step(depth - 1)));
            };
    made.add(frame);
    return frame;
  }

  private Frame source() {
    List<List<Object>> rows =
        Stream.generate(
                () ->
                    Stream.<Object>of(
                            random.nextInt(6),
                            pick(LONGS),
                            pick(TEXTS),
                            new BigDecimal(pick(DECIMALS)),
                            random.nextInt(9) / 2.0 - 1)
                        .map(value -> random.nextInt(6) == 0 ? null : value)
                        .toList())
            .limit(pick(List.of(0, 1, 3, 6, 12, 12, 25)))
            .toList();
    return frames.apply(ScatteredSource.of(COLUMNS, rows, 1 + random.nextInt(8)));
  }

  /** Keeps the naive engine's nested loops short. */
  private Frame small(Frame frame) {
    return frame.count() > 50 ? capped(frame, 30) : frame;
  }

  private Frame capped(Frame frame, int count) {
    return frame.orderBy(totalOrder()).offset(random.nextInt(2)).limit(count);
  }

  private Frame join(Frame left, Frame right) {
    Frame renamed = right.toDF("ri", "rk", "rs", "rd", "rx");
    Function<String, Expr> eitherSide = name -> col(random.nextBoolean() ? name : "r" + name);
    Expr on = random.nextInt(6) == 0 ? condition(eitherSide) : key();
    on = random.nextInt(3) == 0 ? on.and(random.nextBoolean() ? key() : condition(eitherSide)) : on;
    JoinType type =
        pick(
            List.of(
                JoinType.INNER,
                JoinType.INNER,
                JoinType.INNER,
                JoinType.LEFT,
                JoinType.RIGHT,
                JoinType.FULL,
                JoinType.SEMI,
                JoinType.ANTI));
    Frame joined = left.join(renamed, type, on);
    if (type == JoinType.SEMI || type == JoinType.ANTI) {
      return joined;
    }
    joined = random.nextInt(3) == 0 ? joined.filter(condition(eitherSide)) : joined;
    return joined.select(NAMES.stream().map(name -> eitherSide.apply(name).as(name)).toList());
  }

  private Expr key() {
    String name = pick(List.of("i", "i", "k", "s", "d", "x"));
    return switch (random.nextInt(10)) {
      case 0, 1 -> col(name).eqNullSafe(col("r" + name));
      case 2 -> col("i").plus(1).eq(col("ri"));
      case 3 -> col("d").eq(col("ri"));
      case 4 -> array(col(name)).eq(array(col("r" + name)));
      default -> col("r" + name).eq(col(name));
    };
  }

  private Expr condition(Function<String, Expr> column) {
    Expr shared = column.apply("i").gt(0);
    return switch (random.nextInt(9)) {
      case 0 -> condition(column).or(condition(column));
      case 1 -> condition(column).and(condition(column)).or(condition(column));
      case 2 -> shared.and(condition(column)).or(shared.and(condition(column)));
      case 3 -> column.apply(pick(NAMES)).isNull();
      case 4 -> column.apply(pick(NAMES)).isNotNull();
      case 5 -> column.apply("s").isIn("a", "b", "").not();
      case 6 -> column.apply("i").plus(1).gt(2);
      default -> column.apply("i").le(column.apply("x").plus(1));
    };
  }

  private Expr aggregate() {
    Expr number = col(pick(List.of("i", "d", "x")));
    return pick(
        List.of(
            count(),
            count(column()),
            countIf(col("i").gt(2)),
            sum(number),
            avg(number),
            min(column()),
            max(column()),
            stddev("x"),
            stddevPop("x"),
            variance("i"),
            varPop("x"),
            percentile("x", 0.3),
            minBy(column(), column()),
            maxBy(column(), column()),
            collectList(column()),
            collectSet(column())));
  }

  private Expr windowed() {
    WindowSpec partitions =
        Window.partitionBy(random.nextBoolean() ? new Expr[0] : new Expr[] {column()});
    WindowSpec byAll = partitions.orderBy(totalOrder().toArray(Expr[]::new));
    WindowSpec byNumber = partitions.orderBy(direction(col(pick(List.of("i", "k", "d", "x")))));
    long start = pick(List.of(Window.unboundedPreceding(), -3L, -1L, 0L, 2L));
    long end = Math.max(start, pick(List.of(-2L, 0L, 1L, 4L, Window.unboundedFollowing())));
    return switch (random.nextInt(7)) {
      case 0 -> pick(List.of(rank(), denseRank())).over(byNumber);
      case 1 ->
          pick(List.of(rowNumber(), ntile(4), lag("s", 2), lead("s", 1, "none"), lag("d", 1)))
              .over(byAll);
      case 2 -> aggregate().over(random.nextBoolean() ? partitions : byNumber);
      case 3, 4 -> aggregate().over(byAll.rowsBetween(start, end));
      default -> aggregate().over(byNumber.rangeBetween(start, end));
    };
  }

  private List<Expr> totalOrder() {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return names.stream().map(name -> direction(col(name))).toList();
  }

  private Expr direction(Expr key) {
    return pick(List.of(key.asc(), key.desc(), key.ascNullsLast(), key.descNullsFirst()));
  }

  private List<String> someColumns() {
    return Stream.of(pick(NAMES), pick(NAMES)).distinct().toList();
  }

  private Expr column() {
    return col(pick(NAMES));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
