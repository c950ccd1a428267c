package dev.millrace.runtime.source.raw;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Sample;
import dev.millrace.runtime.source.text.TextFormat;
import dev.millrace.runtime.source.text.TextLayout;
import java.util.List;
import java.util.Optional;

/**
 * A file that is handed to a transform to parse. Its columns are fixed, and it is read in one
 * piece.
 */
public interface RawLayout extends TextLayout {
  Schema columns();

  default TextFormat format() {
    Evidence columns = new Evidence();
    columns().fields().forEach(field -> columns.field(field.name()).add(field.type()));
    Sample sample = new Sample(file().bytes().toString(), columns, false, true);
    return (characters, renamedKeys) -> Optional.of(new TextFormat.Examined(this, sample));
  }

  @Override
  default List<Long> rowStarts(long step) {
    return List.of();
  }

  @Override
  default boolean hasOpenColumns() {
    return false;
  }
}
