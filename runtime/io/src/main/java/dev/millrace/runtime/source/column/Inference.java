package dev.millrace.runtime.source.column;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides each column's type from all files, earlier ones included, and how each file spells it.
 */
public final class Inference {
  private final String alias;
  private final SourceOptions options;
  private final ColumnDecisions earlier;
  private final List<FileSpelling> files;
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, Evidence> evidence = new HashMap<>();
  private final List<Map<String, Column>> columnsByFile = new ArrayList<>();

  public Inference(
      String alias, SourceOptions options, List<Sample> samples, ColumnDecisions earlier) {
    this.alias = alias;
    this.options = options;
    this.earlier = earlier;
    this.files = samples.stream().map(sample -> new FileSpelling(alias, options, sample)).toList();
    samples.forEach(sample -> columnsByFile.add(Column.byName()));
  }

  /** The columns decided so far. */
  public List<Column> columns() {
    return columns;
  }

  /** By column, for those whose type was inferred. */
  public Map<String, Evidence> evidence() {
    return evidence;
  }

  /** How a file spells a column, or null when it does not have it. */
  public @Nullable Column columnIn(int file, String name) {
    return columnsByFile.get(file).get(name);
  }

  /** Adds a column. A type that earlier files gave it may widen, but never becomes text. */
  public Column decide(String name, @Nullable Column before) {
    List<Integer> having =
        IntStream.range(0, files.size())
            .filter(file -> files.get(file).sample().columns().hasField(name))
            .boxed()
            .toList();
    Evidence all = before == null ? new Evidence() : earlier.evidenceFor(before);
    Type fixed = options.declaredType(name);
    if (fixed == null && before != null && !all.type().equals(before.type())) {
      fixed = before.type();
    }
    Evidence added = new Evidence();
    for (int file : having) {
      added.addAll(own(file, name));
      if (options.setsBadRowsAside()) {
        // Which rows are bad must not depend on how the files fell into batches.
        all.addWidening(own(file, name));
      }
    }
    all.addWidening(added);
    Column shared =
        shared(name, requireNonNullElse(fixed, all.type()), added, before, all.currencies);
    Map<Integer, Column> spellings = new HashMap<>();
    for (int file : having) {
      Column spelt = files.get(file).spell(shared);
      if (own(file, name)
          .has(spelt.mark() == DecimalMark.COMMA ? Sign.UNCLEAR_COMMA : Sign.UNCLEAR_POINT)) {
        all.add(Sign.FRACTION);
      }
      if (fixed == null) {
        files.get(file).refuseIfAlsoText(spelt, all);
      }
      spellings.put(file, spelt);
    }
    if (fixed == null) {
      keep(name, all, having);
    }
    Column decided = shared.as(requireNonNullElse(fixed, all.type()));
    columns.add(decided);
    spellings.forEach((file, spelt) -> columnsByFile.get(file).put(name, spelt.as(decided.type())));
    return decided;
  }

  private Evidence own(int file, String name) {
    return files.get(file).sample().columns().field(name);
  }

  private void keep(String name, Evidence all, List<Integer> having) {
    if (all.type().kind().isNumeric() && all.currencies.contains(" ")) {
      throw new SourceException(
          alias,
          "the column '"
              + name
              + "' holds amounts in several currencies ("
              + all.currencies
              + "). In the option 'schema', make it a string to keep their signs, or a number to drop them.");
    }
    if (having.stream().anyMatch(file -> !files.get(file).sample().isWhole())) {
      all.fixText();
    }
    evidence.put(name, all);
  }

  /** The spelling on which the added files and the earlier ones agree. */
  private static Column shared(
      String name, Type type, Evidence added, @Nullable Column before, String currency) {
    Column old = before == null ? Column.of(name, type) : before;
    return added.contradictsItself()
        ? new Column(name, type, DecimalMark.UNKNOWN, DateOrder.UNKNOWN, currency)
        : new Column(
            name,
            type,
            agreed(added.mark(), old.mark(), DecimalMark.UNKNOWN),
            agreed(added.order(), old.order(), DateOrder.UNKNOWN),
            currency);
  }

  private static <T> T agreed(T now, T before, T unknown) {
    return now.equals(unknown)
        ? before
        : before.equals(unknown) || before.equals(now) ? now : unknown;
  }
}
