package dev.millrace.runtime.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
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
  private int[] scratch = {};

  private int leftInPage;

  /** Gives the page's next values that are not null. */
  private @Nullable IntFunction<Vector> values;

  /** Gives the null flags of the page's next rows, or null when none is set. */
  private IntFunction<boolean @Nullable []> nullFlags = rows -> null;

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
    leftInPage -= rows;
    boolean[] nulls = nullFlags.apply(rows);
    if (nulls == null) {
      return requireNonNull(values).apply(rows);
    }
    int present = 0;
    for (boolean isNull : nulls) {
      present += isNull ? 0 : 1;
    }
    return present == 0
        ? Vector.repeat(type, null, rows)
        : Spreading.over(nulls, requireNonNull(values).apply(present));
  }

  private void start(DataPageV1 page) throws IOException {
    ByteBufferInputStream bytes = ByteBufferInputStream.wrap(Codecs.buffer(page.getBytes()));
    if (column.getMaxDefinitionLevel() > 0 && leftInPage > 0) {
      if (page.getDlEncoding() == Encoding.RLE) {
        nullFlags =
            new HybridDecoder(bytes.slice(BytesUtils.readIntLittleEndian(bytes)), 1)::readZeros;
      } else {
        ValuesReader levels =
            page.getDlEncoding().getValuesReader(column, ValuesType.DEFINITION_LEVEL);
        levels.initFromPage(leftInPage, bytes);
        nullFlags = rows -> zeros(levels, rows);
      }
    }
    startValues(page.getValueEncoding(), bytes.slice(bytes.available()));
  }

  private void start(DataPageV2 page) throws IOException {
    if (column.getMaxDefinitionLevel() > 0) {
      nullFlags = new HybridDecoder(Codecs.buffer(page.getDefinitionLevels()), 1)::readZeros;
    }
    startValues(page.getDataEncoding(), Codecs.buffer(page.getData()));
  }

  private void startValues(Encoding encoding, ByteBuffer bytes) throws IOException {
    boolean isBoolean =
        column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN;
    if (encoding.usesDictionary()) {
      int width = bytes.hasRemaining() ? bytes.get() : 0;
      HybridDecoder codes = new HybridDecoder(bytes, width);
      values = count -> lookUp(codes, count);
    } else if (!bytes.hasRemaining() || (encoding == Encoding.PLAIN && !isBoolean)) {
      PlainValues plain = new PlainValues(column.getPrimitiveType(), bytes);
      values = count -> conversion.apply(plain.read(count));
    } else {
      ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
      reader.initFromPage(leftInPage, ByteBufferInputStream.wrap(bytes));
      values =
          count -> conversion.apply(PhysicalValues.read(column.getPrimitiveType(), reader, count));
    }
  }

  private Vector lookUp(HybridDecoder decoder, int count) {
    Vector entries = requireNonNull(dictionary, "a column lacks its dictionary");
    if (entries instanceof BytesVector texts) {
      int[] codes = new int[count];
      decoder.read(codes, count);
      int outside = 0;
      for (int code : codes) {
        outside |= code | (texts.size() - 1 - code);
      }
      if (outside < 0) {
        throw new IllegalStateException("a value is not in its column's dictionary");
      }
      return new DictionaryVector(count, codes, texts, null);
    }
    if (scratch.length < count) {
      scratch = new int[count];
    }
    decoder.read(scratch, count);
    return entries.take(scratch, count);
  }

  private static boolean[] zeros(ValuesReader levels, int rows) {
    boolean[] zeros = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      zeros[row] = levels.readInteger() == 0;
    }
    return zeros;
  }
}
