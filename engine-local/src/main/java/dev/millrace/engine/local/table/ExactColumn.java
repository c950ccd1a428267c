package dev.millrace.engine.local.table;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.engine.local.expression.ValueOrder;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.CategoricalColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.AbstractColumn;
import tech.tablesaw.columns.AbstractColumnParser;
import tech.tablesaw.columns.Column;
import tech.tablesaw.selection.Selection;

/**
 * A Tablesaw column that holds any value of a {@link Type} unchanged, as the Java object listed
 * there. Only null is missing, and a value that does not fit is refused.
 */
public class ExactColumn<T> extends AbstractColumn<ExactColumn<T>, T>
    implements CategoricalColumn<T> {
  private final ExactColumnType columnType;
  private final Class<T> javaType;
  private final Cells cells;
  private final Map<@Nullable Object, Integer> groupNumbers = new HashMap<>();
  private @Nullable Comparator<@Nullable Object> order;

  ExactColumn(ExactColumnType columnType, Class<T> javaType, String name, Vector values) {
    super(columnType, name, new CellParser<>(columnType, javaType));
    this.columnType = columnType;
    this.javaType = javaType;
    this.cells = new Cells(values);
  }

  /** A column like this one with other values. */
  ExactColumn<T> with(Vector values) {
    return new ExactColumn<>(columnType, javaType, name(), values);
  }

  final Vector read(int from, int to) {
    return cells.read(from, to);
  }

  @Override
  public int size() {
    return cells.size();
  }

  @Override
  public boolean isEmpty() {
    return size() == 0;
  }

  @Override
  public @Nullable T get(int row) {
    return javaType.cast(cells.get(row));
  }

  @Override
  public String getString(int row) {
    return CellParser.format(get(row));
  }

  @Override
  public String getUnformattedString(int row) {
    return CellParser.plain(get(row));
  }

  @Override
  public Iterator<T> iterator() {
    return IntStream.range(0, size()).mapToObj(this::get).iterator();
  }

  @Override
  @SuppressWarnings("unchecked") // The array is of T's own class.
  public T[] asObjectArray() {
    return asList().toArray((T[]) Array.newInstance(javaType, 0));
  }

  @Override
  public Set<T> asSet() {
    return new LinkedHashSet<>(asList());
  }

  @Override
  public boolean contains(@Nullable T value) {
    return indexOf(value) >= 0;
  }

  @Override
  public int indexOf(@Nullable Object value) {
    return asList().indexOf(value);
  }

  @Override
  public int lastIndexOf(@Nullable Object value) {
    return asList().lastIndexOf(value);
  }

  @Override
  public boolean isMissing(int row) {
    return get(row) == null;
  }

  @Override
  public Selection isMissing() {
    return rowsWhere(this::isMissing);
  }

  @Override
  public Selection isNotMissing() {
    return rowsWhere(row -> !isMissing(row));
  }

  /** The rows whose value is not null and passes the test, for {@code Table.where}. */
  public Selection matching(Predicate<? super T> test) {
    return rowsWhere(row -> !isMissing(row) && test.test(get(row)));
  }

  @Override
  public int countMissing() {
    return isMissing().size();
  }

  @Override
  public Table summary() {
    return Table.create(name())
        .addColumns(
            StringColumn.create("Measure", "Count", "Unique", "Missing"),
            StringColumn.create(
                "Value",
                IntStream.of(size(), countUnique(), countMissing()).mapToObj(Integer::toString)));
  }

  @Override
  public int compare(@Nullable T first, @Nullable T second) {
    if (order == null) {
      order = Comparator.nullsFirst(ValueOrder.of(columnType.valueType()));
    }
    return order.compare(first, second);
  }

  @Override
  public IntComparator rowComparator() {
    return (first, second) -> compare(get(first), get(second));
  }

  @Override
  public boolean equals(int first, int second) {
    return Objects.equals(key(first), key(second));
  }

  @Override
  public int valueHash(int row) {
    return Objects.hashCode(key(row));
  }

  @Override
  public int byteSize() {
    return columnType.byteSize();
  }

  /** Tablesaw groups rows by bytes of a fixed length, so each distinct value gets a number. */
  @Override
  public byte[] asBytes(int row) {
    return ByteBuffer.allocate(byteSize())
        .putInt(groupNumbers.computeIfAbsent(key(row), key -> groupNumbers.size()))
        .array();
  }

  @Override
  public ExactColumn<T> emptyCopy() {
    return emptyCopy(0);
  }

  @Override
  public ExactColumn<T> emptyCopy(int rows) {
    return with(Vector.repeat(columnType.valueType(), null, rows));
  }

  @Override
  public ExactColumn<T> copy() {
    return with(read(0, size()));
  }

  @Override
  public ExactColumn<T> where(Selection selection) {
    return subset(selection.toArray());
  }

  @Override
  public ExactColumn<T> removeMissing() {
    return where(isNotMissing());
  }

  @Override
  public ExactColumn<T> unique() {
    Set<@Nullable Object> seen = new HashSet<>();
    return where(rowsWhere(row -> seen.add(key(row))));
  }

  @Override
  public ExactColumn<T> lag(int rows) {
    ExactColumn<T> shifted = emptyCopy().setName(name() + " lag(" + rows + ")");
    for (long source = -(long) rows; shifted.size() < size(); source++) {
      shifted.append(source >= 0 && source < size() ? get((int) source) : null);
    }
    return shifted;
  }

  @Override
  public void clear() {
    cells.changeable().clear();
  }

  @Override
  public void sortAscending() {
    cells
        .changeable()
        .sort((first, second) -> compare(javaType.cast(first), javaType.cast(second)));
  }

  @Override
  public void sortDescending() {
    sortAscending();
    Collections.reverse(cells.changeable());
  }

  @Override
  public ExactColumn<T> set(int row, @Nullable T value) {
    cells.changeable().set(row, checked(value));
    return this;
  }

  @Override
  public ExactColumn<T> set(int row, Column<T> source, int sourceRow) {
    return set(row, source.isMissing(sourceRow) ? null : source.get(sourceRow));
  }

  @Override
  public ExactColumn<T> setMissing(int row) {
    return set(row, (T) null);
  }

  @Override
  public ExactColumn<T> appendObj(@Nullable Object value) {
    cells.changeable().add(checked(value));
    return this;
  }

  @Override
  public ExactColumn<T> append(@Nullable T value) {
    return appendObj(value);
  }

  @Override
  public ExactColumn<T> append(Column<T> source, int row) {
    return appendObj(source.isMissing(row) ? null : source.get(row));
  }

  @Override
  public ExactColumn<T> append(Column<T> source) {
    IntStream.range(0, source.size()).forEach(row -> append(source, row));
    return this;
  }

  @Override
  public ExactColumn<T> appendMissing() {
    return appendObj(null);
  }

  @Override
  public ExactColumn<T> appendCell(String cell) {
    return appendCell(cell, parser());
  }

  @Override
  public ExactColumn<T> appendCell(String cell, AbstractColumnParser<?> parser) {
    return appendObj(parser.parse(cell));
  }

  private Selection rowsWhere(IntPredicate test) {
    return Selection.with(IntStream.range(0, size()).filter(test).toArray());
  }

  private @Nullable Object key(int row) {
    Object value = get(row);
    return value == null ? null : ValueOrder.key(value, columnType.valueType());
  }

  private @Nullable Object checked(@Nullable Object value) {
    try {
      return ExactValues.convert(value, columnType.valueType());
    } catch (ArithmeticException | IllegalArgumentException e) {
      throw new MillraceException(
          "Column '"
              + name()
              + "' of the type "
              + columnType
              + " cannot hold "
              + CellParser.plain(value)
              + " unchanged ("
              + e.getMessage()
              + "). Round or convert the value first.",
          e);
    }
  }
}
