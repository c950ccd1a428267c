package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Evidence.Sign;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides each column's type from all files, and how each file spells it. */
public final class Inference {
  /**
   * What one file showed.
   *
   * @param columns has a field for each column
   * @param semicolons whether semicolons part its cells, as they do where the decimal mark is a
   *     comma
   */
  public record Sample(String file, Evidence columns, boolean semicolons) {}

  public static final String UNCLEAR_MARK =
      "may be a fraction or a number in the thousands. Set the option 'decimalMark' to '.' or ','.";

  private final String alias;
  private final SourceOptions options;
  private final List<Sample> samples;
  private final List<DecimalMark> fileMarks;
  private final List<Column> columns = new ArrayList<>();
  private final List<Map<String, Column>> columnsByFile = new ArrayList<>();

  public Inference(String alias, SourceOptions options, List<Sample> samples) {
    this.alias = alias;
    this.options = options;
    this.samples = samples;
    this.fileMarks = samples.stream().map(Inference::markOf).toList();
    samples.forEach(sample -> columnsByFile.add(Column.byName()));
  }

  /** The columns decided so far. */
  public List<Column> columns() {
    return columns;
  }

  /** How a file spells a column, or null when it does not have it. */
  public @Nullable Column columnIn(int file, String name) {
    return columnsByFile.get(file).get(name);
  }

  /** Adds a column, under the type that the options or an earlier decision fixed, if they did. */
  public void decide(String name, @Nullable Column earlier) {
    List<Integer> files =
        IntStream.range(0, samples.size())
            .filter(file -> samples.get(file).columns().hasField(name))
            .boxed()
            .toList();
    Evidence all = new Evidence();
    for (int file : files) {
      Evidence own = samples.get(file).columns().field(name);
      all.addAll(own);
      if (own.contradictsItself() || isDottedCode(own, file)) {
        all.add(Sign.TEXT);
      }
    }
    Type fixed =
        Optional.ofNullable(options.declaredType(name))
            .orElse(earlier == null ? null : earlier.type());
    Type type = fixed == null ? all.type() : fixed;
    Column shared =
        new Column(
            name,
            type,
            agreed(
                all.mark(),
                earlier == null ? DecimalMark.UNKNOWN : earlier.mark(),
                DecimalMark.UNKNOWN),
            agreed(
                all.order(),
                earlier == null ? DateOrder.UNKNOWN : earlier.order(),
                DateOrder.UNKNOWN));
    if (all.contradictsItself()) {
      shared = Column.of(name, type);
    }
    Map<Integer, Column> spellings = new HashMap<>();
    for (int file : files) {
      Evidence own = samples.get(file).columns().field(name);
      DecimalMark mark = type.kind().isNumeric() ? mark(shared, own, file) : DecimalMark.UNKNOWN;
      if (own.has(mark == DecimalMark.COMMA ? Sign.UNCLEAR_COMMA : Sign.UNCLEAR_POINT)) {
        all.add(Sign.FRACTION);
      }
      spellings.put(file, new Column(name, type, mark, order(shared, own, file)));
    }
    Type decided = fixed == null ? all.type() : fixed;
    columns.add(new Column(name, decided, shared.mark(), shared.order()));
    spellings.forEach(
        (file, own) ->
            columnsByFile.get(file).put(name, new Column(name, decided, own.mark(), own.order())));
  }

  private static <T> T agreed(T now, T before, T unknown) {
    return now.equals(unknown)
        ? before
        : before.equals(unknown) || before.equals(now) ? now : unknown;
  }

  /** The mark on which the file's columns of fractions agree. */
  private static DecimalMark markOf(Sample sample) {
    Evidence numbers = new Evidence();
    sample.columns().fieldNames().stream()
        .map(sample.columns()::field)
        .filter(column -> column.type().equals(Type.DOUBLE))
        .forEach(numbers::addAll);
    return numbers.mark();
  }

  /** Values such as 192.168.100.200, in a file with no other sign of points between thousands. */
  private boolean isDottedCode(Evidence own, int file) {
    return own.has(Sign.NEEDS_COMMA)
        && fileMarks.get(file) != DecimalMark.COMMA
        && !own.has(Sign.FRACTION)
        && !samples.get(file).semicolons();
  }

  private DecimalMark mark(Column shared, Evidence own, int file) {
    DecimalMark usual =
        own.has(Sign.UNCLEAR_POINT)
                && !own.has(Sign.UNCLEAR_COMMA)
                && !samples.get(file).semicolons()
            ? DecimalMark.POINT
            : DecimalMark.UNKNOWN;
    DecimalMark mark =
        Stream.of(options.decimalMark(), own.mark(), usual, fileMarks.get(file), shared.mark())
            .filter(known -> known != DecimalMark.UNKNOWN)
            .findFirst()
            .orElse(DecimalMark.UNKNOWN);
    boolean guessed = own.mark() == DecimalMark.UNKNOWN && usual == DecimalMark.POINT;
    boolean unclear = own.has(Sign.UNCLEAR_POINT) || own.has(Sign.UNCLEAR_COMMA);
    DecimalMark nearby =
        fileMarks.get(file) == DecimalMark.UNKNOWN ? shared.mark() : fileMarks.get(file);
    if ((unclear && mark == DecimalMark.UNKNOWN) || (guessed && nearby == DecimalMark.COMMA)) {
      throw unclear(shared, own, file, UNCLEAR_MARK);
    }
    return mark;
  }

  private DateOrder order(Column shared, Evidence own, int file) {
    DateOrder order =
        Stream.of(options.dateOrder(), own.order(), shared.order())
            .filter(known -> known != DateOrder.UNKNOWN)
            .findFirst()
            .orElse(DateOrder.UNKNOWN);
    if (order == DateOrder.UNKNOWN
        && own.has(Sign.UNCLEAR_ORDER)
        && List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_NTZ).contains(shared.type())) {
      throw unclear(
          shared,
          own,
          file,
          "may have the day or the month first. Set the option 'dateFormat', such as dd/MM/yyyy or MM/dd/yyyy.");
    }
    return order;
  }

  private SourceException unclear(Column column, Evidence own, int file, String problem) {
    String line = own.unclearLine() > 0 ? ", line " + own.unclearLine() : "";
    return new SourceException(
        alias,
        samples.get(file).file()
            + line
            + ", column '"
            + column.name()
            + "': "
            + SourceException.quote(own.unclearValue())
            + " "
            + problem);
  }
}
