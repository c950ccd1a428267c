package dev.millrace.runtime.source.text;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.option.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parts text files into good rows and bad ones. Every column is read whichever are wanted, so each
 * row is in exactly one of the two. Neither is given out before the bad rows have been counted.
 */
final class CheckedRows {

  /** One file's rows, and the first bad one. */
  private static final class Count {
    long good;
    long bad;
    @Nullable BadRow first;
  }

  private final TextSource source;
  private final List<ListedFile> files;
  private final double maxShare;
  private @Nullable List<Count> counts;

  CheckedRows(TextSource source, List<ListedFile> files, double maxShare) {
    this.source = source;
    this.files = files;
    this.maxShare = maxShare;
  }

  Source good() {
    return new Rows(
        source.schema(),
        count -> count.good,
        (file, split, columns) -> new GoodSplit(split, columns));
  }

  Source bad() {
    return new Rows(BadRow.COLUMNS, count -> count.bad, BadSplit::new);
  }

  /** One for each file. */
  private List<TextSplit> wholeFiles() {
    return source.splits(ScanRequest.all(source.schema())).stream()
        .map(TextSplit.class::cast)
        .toList();
  }

  private synchronized List<Count> counts() {
    if (counts == null) {
      counts = InParallel.map(wholeFiles(), CheckedRows::count);
    }
    long bad = counts.stream().mapToLong(count -> count.bad).sum();
    long all = bad + counts.stream().mapToLong(count -> count.good).sum();
    for (int file = 0; bad > maxShare * all; file++) {
      BadRow first = counts.get(file).first;
      if (first != null) {
        throw new SourceException(
            source.name(),
            "%s of %s rows are bad, which is more than the share of %s that 'maxShare' in the option 'badRows' allows. The first is in %s, line %s: %s"
                .formatted(
                    bad,
                    all,
                    maxShare,
                    files.get(file).relativePath(),
                    first.line(),
                    first.reason()));
      }
    }
    return counts;
  }

  private static Count count(TextSplit file) {
    Count count = new Count();
    Consumer<BadRow> bad = row -> count.first = count.bad++ == 0 ? row : count.first;
    try (BatchReader batches = new TextBatches(file, bad)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        count.good += batch.rows();
      }
    }
    return count;
  }

  @FunctionalInterface
  private interface SplitMaker {
    Split of(String file, TextSplit whole, List<Integer> columns);
  }

  private final class Rows implements Source {
    private final Schema schema;
    private final ToLongFunction<Count> rows;
    private final SplitMaker maker;

    Rows(Schema schema, ToLongFunction<Count> rows, SplitMaker maker) {
      this.schema = schema;
      this.rows = rows;
      this.maker = maker;
    }

    @Override
    public String name() {
      return source.name();
    }

    @Override
    public Schema schema() {
      return schema;
    }

    @Override
    public long estimatedBytes() {
      return source.estimatedBytes();
    }

    @Override
    public OptionalLong estimatedRows() {
      return OptionalLong.of(counts().stream().mapToLong(rows).sum());
    }

    @Override
    public List<Split> splits(ScanRequest request) {
      List<Count> counted = counts();
      List<TextSplit> whole = wholeFiles();
      return IntStream.range(0, whole.size())
          .filter(file -> rows.applyAsLong(counted.get(file)) > 0)
          .mapToObj(
              file -> maker.of(files.get(file).relativePath(), whole.get(file), request.columns()))
          .toList();
    }
  }

  private record GoodSplit(TextSplit whole, List<Integer> columns) implements Split {
    @Override
    public BatchReader open() {
      return changed(whole.open(), batch -> batch.select(columns));
    }

    @Override
    public long estimatedBytes() {
      return whole.estimatedBytes();
    }
  }

  private record BadSplit(String file, TextSplit whole, List<Integer> columns) implements Split {
    @Override
    public BatchReader open() {
      List<List<Object>> found = new ArrayList<>();
      return changed(
          new TextBatches(
              whole, row -> found.add(List.of(file, row.line(), row.text(), row.reason()))),
          good -> {
            Batch bad = Batch.of(BadRow.COLUMNS, found).select(columns);
            found.clear();
            return bad;
          });
    }

    @Override
    public long estimatedBytes() {
      return whole.estimatedBytes();
    }
  }

  private static BatchReader changed(BatchReader batches, UnaryOperator<Batch> change) {
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        Batch batch = batches.next();
        return batch == null ? null : change.apply(batch);
      }

      @Override
      public void close() {
        batches.close();
      }
    };
  }
}
