package dev.millrace.runtime.source.text;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.option.SourceOptions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole rows of one text file, between two byte offsets. */
public record TextSplit(
    TextLayout layout,
    long from,
    long to,
    Schema known,
    List<Output> outputs,
    SourceOptions options)
    implements Split {

  /** A wanted column, which is read from the file or else has one value in all rows. */
  public record Output(Type type, @Nullable Column column, @Nullable Object constant)
      implements Serializable {}

  @Override
  public long estimatedBytes() {
    return layout.file().bytes().unpackedSize(to - from);
  }

  @Override
  public BatchReader open() {
    return new TextBatches(this, bad -> {});
  }
}
