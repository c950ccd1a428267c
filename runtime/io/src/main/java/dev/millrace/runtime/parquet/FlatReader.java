package dev.millrace.runtime.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Decodes a column that is not nested, many values at a time. */
final class FlatReader implements ColumnReader {
  private final ColumnDescriptor column;
  private final UnaryOperator<Vector> conversion;
  private final PageReader pages;
  private final Type type;

  private @Nullable Vector dictionary;
  private final Presence presence = new Presence();
  private int[] everyRow = {};
  private int[] scratch = {};
  private int leftInPage;
  private boolean isCoded;

  /** The page's values that are not null. */
  private @Nullable PageValues values;

  /**
   * Sets a bit for each of the page's next rows that is not null, unless the column has no nulls.
   */
  private @Nullable ObjIntConsumer<long[]> levels;

  private interface PageValues {
    /** Of the next {@code total} values, all or those at positions that never fall. */
    Vector read(int total, int @Nullable [] positions, int count);
  }

  FlatReader(
      org.apache.parquet.schema.Type stored,
      StoredField field,
      LegacyCalendar calendar,
      PageReadStore rowGroup) {
    Type type = field.type();
    if (!stored.isPrimitive() || stored.isRepetition(Repetition.REPEATED)) {
      throw StoredTypes.mismatch(stored, type);
    }
    int maxLevel = stored.isRepetition(Repetition.OPTIONAL) ? 1 : 0;
    this.column =
        new ColumnDescriptor(
            new String[] {stored.getName()}, stored.asPrimitiveType(), 0, maxLevel);
    this.conversion = Conversions.of(stored.asPrimitiveType(), field, calendar);
    this.pages = rowGroup.getPageReader(column);
    this.type = type;
  }

  @Override
  public int available() throws IOException {
    if (values == null) {
      DictionaryPage page = pages.readDictionaryPage();
      if (page != null) {
        PlainValues entries =
            new PlainValues(column.getPrimitiveType(), Codecs.buffer(page.getBytes()));
        dictionary = conversion.apply(entries.read(page.getDictionarySize()));
      }
    }
    while (leftInPage == 0) {
      DataPage page = requireNonNull(pages.readPage(), "a column ends before its row group");
      leftInPage = page.getValueCount();
      if (page instanceof DataPageV2 second) {
        start(second);
      } else {
        start((DataPageV1) page);
      }
    }
    return leftInPage;
  }

  @Override
  public Vector read(int rows) {
    if (everyRow.length < rows) {
      everyRow = IntStream.range(0, rows).toArray();
    }
    return read(rows, everyRow, rows);
  }

  @Override
  public Vector read(int rows, int[] wanted, int count) {
    leftInPage -= rows;
    if (scratch.length < count) {
      scratch = new int[rows];
    }
    PageValues page = requireNonNull(values);
    if (levels != null) {
      presence.load(rows, levels);
    }
    if (levels == null || presence.values() == rows) {
      return page.read(rows, count == rows ? null : wanted, count);
    }
    if (presence.values() == 0) {
      return Vector.repeat(type, null, count);
    }
    boolean[] nulls = presence.locate(wanted, count, scratch);
    if (isCoded) {
      return Spreading.flagged(nulls, page.read(presence.values(), scratch, count));
    }
    // A neighbour's text may be long, so nulls get none.
    int present = 0;
    for (int i = 0; i < count; i++) {
      scratch[present] = scratch[i];
      present += nulls[i] ? 0 : 1;
    }
    Vector found =
        page.read(presence.values(), present == presence.values() ? null : scratch, present);
    return present == 0 ? Vector.repeat(type, null, count) : Spreading.over(nulls, found);
  }

  private void start(DataPageV1 page) throws IOException {
    ByteBufferInputStream bytes = ByteBufferInputStream.wrap(Codecs.buffer(page.getBytes()));
    if (column.getMaxDefinitionLevel() > 0 && leftInPage > 0) {
      if (page.getDlEncoding() == Encoding.RLE) {
        levels = new HybridDecoder(bytes.slice(BytesUtils.readIntLittleEndian(bytes)), 1)::readBits;
      } else {
        ValuesReader reader =
            page.getDlEncoding().getValuesReader(column, ValuesType.DEFINITION_LEVEL);
        reader.initFromPage(leftInPage, bytes);
        levels = (words, rows) -> readBits(reader, words, rows);
      }
    }
    startValues(page.getValueEncoding(), bytes.slice(bytes.available()));
  }

  private void start(DataPageV2 page) throws IOException {
    if (column.getMaxDefinitionLevel() > 0) {
      levels = new HybridDecoder(Codecs.buffer(page.getDefinitionLevels()), 1)::readBits;
    }
    startValues(page.getDataEncoding(), Codecs.buffer(page.getData()));
  }

  private void startValues(Encoding encoding, ByteBuffer bytes) throws IOException {
    boolean isBoolean =
        column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN;
    isCoded = encoding.usesDictionary();
    if (isCoded) {
      int width = bytes.hasRemaining() ? bytes.get() : 0;
      HybridDecoder codes = new HybridDecoder(bytes, width);
      values = (total, positions, count) -> lookUp(codes, total, positions, count);
    } else if (!bytes.hasRemaining() || (encoding == Encoding.PLAIN && !isBoolean)) {
      PlainValues plain = new PlainValues(column.getPrimitiveType(), bytes);
      values =
          (total, positions, count) ->
              conversion.apply(
                  positions == null ? plain.read(total) : plain.read(total, positions, count));
    } else {
      ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
      reader.initFromPage(leftInPage, ByteBufferInputStream.wrap(bytes));
      values =
          (total, positions, count) -> {
            Vector all = PhysicalValues.read(column.getPrimitiveType(), reader, total);
            return conversion.apply(positions == null ? all : all.take(positions, count));
          };
    }
  }

  private Vector lookUp(HybridDecoder decoder, int total, int @Nullable [] positions, int count) {
    Vector entries = requireNonNull(dictionary, "a column lacks its dictionary");
    int[] codes = entries instanceof BytesVector ? new int[count] : scratch;
    if (positions == null) {
      decoder.read(codes, count);
    } else {
      decoder.read(total, positions, count, codes);
    }
    if (!(entries instanceof BytesVector texts)) {
      return entries.take(codes, count);
    }
    int outside = 0;
    for (int code : codes) {
      outside |= code | (texts.size() - 1 - code);
    }
    if (outside < 0) {
      throw new IllegalStateException("a value is not in its column's dictionary");
    }
    return new DictionaryVector(count, codes, texts, null);
  }

  private static void readBits(ValuesReader levels, long[] words, int rows) {
    for (int row = 0; row < rows; row++) {
      words[row >>> 6] |= (long) levels.readInteger() << row;
    }
  }
}
