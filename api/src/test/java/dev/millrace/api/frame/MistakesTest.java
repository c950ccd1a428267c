package dev.millrace.api.frame;

import static dev.millrace.api.frame.Frames.assertRejected;
import static dev.millrace.api.frame.Frames.input;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.dateFormat;
import static dev.millrace.api.frame.Functions.first;
import static dev.millrace.api.frame.Functions.fromUtcTimestamp;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.percentile;
import static dev.millrace.api.frame.Functions.rank;
import static dev.millrace.api.frame.Functions.regexpExtract;
import static dev.millrace.api.frame.Functions.regexpReplace;
import static dev.millrace.api.frame.Functions.sha2;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.trunc;
import static dev.millrace.api.frame.Functions.udf;
import static dev.millrace.api.frame.Functions.year;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class MistakesTest {
  private final Frame frame =
      input("events", "n: int, text: string, day: date, flag: boolean, tags: map<string,int>");

  @Test
  void aWrongTypeNamesTheExpressionAndTheColumn() {
    assertRejected(
        () -> frame.select(col("flag").plus(1)),
        "cannot compute (flag + 1): flag is boolean, where a number is needed");
    assertRejected(
        () -> frame.filter(col("n")), "cannot compute n: n is int, where boolean is needed");
    assertRejected(
        () -> frame.select(year(col("n"))),
        "cannot compute year(n): n is int, where date is needed");
    assertRejected(
        () -> frame.filter(col("day").eq(1)),
        "cannot compute (day = 1): date and int have no common type; cast one of them");
    assertRejected(
        () -> frame.select(col("day").cast(Type.INT)),
        "cannot compute CAST(day AS INT): date cannot be cast to int");
    assertRejected(
        () -> frame.agg(sum("day")),
        "cannot compute sum(day): day is date, where a number is needed");
  }

  @Test
  void aLikelyMeaningIsSuggested() {
    assertThatThrownBy(() -> frame.select(col("text").plus("x")))
        .hasMessageEndingWith("join them with concat");
    assertThatThrownBy(() -> frame.select(col("day").minus(col("day"))))
        .hasMessageContaining("use dateAdd, dateDiff");
    assertThatThrownBy(frame::distinct)
        .hasMessageContaining("maps cannot be compared, sorted or grouped");
  }

  @Test
  void aBadConstantFailsBeforeAnyDataIsRead() {
    assertThatThrownBy(() -> frame.filter(col("text").rlike("(")))
        .hasMessageEndingWith("'(' is not a regular expression: Unclosed group");
    assertThatThrownBy(() -> frame.filter(col("text").like("a\\b")))
        .hasMessageContaining("a backslash goes only before");
    assertThatThrownBy(() -> frame.select(regexpExtract(col("text"), "a", 1)))
        .hasMessageContaining("has no group 1");
    assertThatThrownBy(() -> frame.select(regexpReplace(col("text"), "a", "5 $")))
        .hasMessageContaining("Write \\$ for a dollar sign");
    assertThatThrownBy(() -> frame.select(dateFormat(col("day"), "YYYY-MM")))
        .hasMessageContaining("a year is yyyy");
    assertThatThrownBy(() -> frame.select(fromUtcTimestamp(col("day"), "Europe/Pariss")))
        .hasMessageContaining("(closest: 'Europe/Paris')");
    assertThatThrownBy(() -> frame.select(trunc(col("day"), "hour")))
        .hasMessageEndingWith("use year, quarter, month, week");
    assertThatThrownBy(() -> frame.select(sha2(col("text"), 128)))
        .hasMessageEndingWith("bits, not 128");
    assertThatThrownBy(() -> frame.agg(percentile("n", 90)))
        .hasMessageEndingWith("a percentile is from 0 to 1, not 90.0");
  }

  @Test
  void aPageInTheWrongOrderShowsTheRightOne() {
    assertRejected(
        () -> frame.limit(10).offset(20),
        "limit(10).offset(20) is always empty. To page, write offset(20).limit(10)");
    assertThat(frame.offset(20).limit(10).plan()).isEqualTo(new Plan.Limit(frame.plan(), 20, 10));
  }

  @Test
  void anUpstreamLimitIsNoPagingMistake() {
    Frame downstream = Frame.of("top", frame.limit(10).plan(), plan -> BatchReader.of(List.of()));

    assertThat(downstream.offset(20).plan())
        .isEqualTo(new Plan.Limit(downstream.plan(), 20, Plan.Limit.ALL));
  }

  @Test
  void aggregatesAndWindowsMustStandInTheirPlaces() {
    assertRejected(
        () -> frame.groupBy("text").agg(col("n")),
        "the column 'n' is neither grouped nor aggregated; add it to groupBy, or use an aggregate such as max");
    assertRejected(
        () -> frame.filter(sum("n").gt(1)),
        "sum(n) is an aggregate: compute it in agg() and use its column, or give it a window with over()");
    assertRejected(
        () -> frame.agg(max(sum("n"))),
        "max(sum(n)) has an aggregate inside an aggregate; use two steps");
    assertThatThrownBy(() -> frame.agg(first("n"))).hasMessageEndingWith("or use minBy or maxBy");
    assertThatThrownBy(() -> frame.select(rank())).hasMessageContaining("it needs a window");
    assertThatThrownBy(() -> frame.select(rank().over(Window.partitionBy("n"))))
        .hasMessageEndingWith("the window needs an orderBy");
    assertThatThrownBy(() -> frame.select(count().over(Window.orderBy("text").rangeBetween(-1, 0))))
        .hasMessageContaining("a number or a date");
    assertThatThrownBy(() -> Window.orderBy("n").rowsBetween(2, 0))
        .hasMessageContaining("is always empty");
  }

  @Test
  void aUnionNeedsTheSameNames() {
    assertRejected(
        () -> input("old", "id: int, city: string").union(input("new", "id: int, citty: string")),
        "union matches columns by name, and there is no column 'city' in input 'new' (closest: 'citty'). Use unionByName(other, true) to fill it with nulls");
  }

  @Test
  void fillingNeverChangesTheValue() {
    assertRejected(
        () -> frame.fillNulls(0.5, "n"), "cannot fill 'n', which is int, with the double 0.5");
    assertThat(frame.fillNulls(0.5).plan()).isSameAs(frame.plan());
  }

  @Test
  void aLambdaMustFitItsColumnsAndBeSerializable() {
    UserFunction shout = udf("shout", String.class, String.class, text -> text + "!");

    assertRejected(
        () -> frame.select(shout.apply(col("n"))),
        "cannot compute shout(n): argument 1 of shout is int and cannot be read as String; cast it first");
    assertThatThrownBy(() -> udf("bad", String.class, String.class, text -> text + frame))
        .hasMessageStartingWith(
            "the function 'bad' captures a dev.millrace.api.frame.MistakesTest, which is not serializable");
  }
}
