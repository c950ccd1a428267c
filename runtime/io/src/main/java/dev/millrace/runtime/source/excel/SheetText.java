package dev.millrace.runtime.source.excel;

import dev.millrace.runtime.source.file.FileBytes;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/**
 * A sheet's rows as lines of CSV. A line has its row's number, and as many cells as the first rows.
 */
final class SheetText extends Reader {
  static final int FIRST_ROWS = 100;
  private static final int MAX_ROWS = 1 << 20;

  private record Line(int number, List<String> cells) {}

  private final FileBytes file;
  private final ReadableWorkbook workbook;
  private final Iterator<Row> rows;
  private final CellText texts;
  private final Deque<Line> ahead = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private int at;
  private int number;
  private int width;

  /** The empty columns to the left of the table. */
  private int margin = Integer.MAX_VALUE;

  SheetText(FileBytes file, ReadableWorkbook workbook, Iterator<Row> rows, CellText texts) {
    this.file = file;
    this.workbook = workbook;
    this.rows = rows;
    this.texts = texts;
    while (ahead.size() < FIRST_ROWS && rows.hasNext()) {
      Line line = lineOf(rows.next());
      ahead.add(line);
      width = Math.max(width, line.cells.size());
      margin = line.cells.isEmpty() ? margin : Math.min(margin, emptyCells(line));
    }
    margin = width == 0 ? 0 : margin;
  }

  private static int emptyCells(Line line) {
    return (int) line.cells.stream().takeWhile(String::isEmpty).count();
  }

  private Line lineOf(Row row) {
    List<String> cells = new ArrayList<>();
    for (Cell cell : row) {
      if (cell != null && cell.getFormula() != null && cell.getRawValue() == null) {
        throw file.problem(
            "has no result for the formula in "
                + cell.getAddress()
                + ". Open it in a spreadsheet and save it again.");
      }
      cells.add(cell == null ? "" : texts.of(cell));
    }
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return new Line(Math.min(row.getRowNum(), MAX_ROWS), cells);
  }

  @Override
  public int read(char[] target, int offset, int length) {
    try {
      if (at == text.length() && !fill()) {
        return -1;
      }
    } catch (RuntimeException e) {
      throw Workbook.damaged(file, e);
    } catch (OutOfMemoryError e) {
      throw Workbook.tooLarge(file);
    }
    int count = Math.min(length, text.length() - at);
    text.getChars(at, at + count, target, offset);
    at += count;
    return count;
  }

  private boolean fill() {
    if (ahead.isEmpty() && !rows.hasNext()) {
      return false;
    }
    Line line = ahead.isEmpty() ? lineOf(rows.next()) : ahead.remove();
    text.setLength(0);
    at = 0;
    while (++number < line.number) {
      text.append('\n');
    }
    // A cell in the margin makes its row too long, which is then refused.
    int from = line.cells.isEmpty() ? margin : Math.min(margin, emptyCells(line));
    for (int column = from; column < Math.max(width, line.cells.size()); column++) {
      text.append(column > from ? "," : "")
          .append(column < line.cells.size() ? line.cells.get(column) : "");
    }
    text.append('\n');
    return true;
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
