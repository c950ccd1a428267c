package dev.millrace.cli.console;

import dev.millrace.runtime.export.TerminalText;
import dev.millrace.runtime.export.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link TextTable} whose cells have styles. */
public final class Grid {
  private static final int HEADER_LINES = 2;

  private final List<String> headings;
  private final List<List<Span>> rows = new ArrayList<>();
  private int[] rightAligned = {};

  /** With no headings, the grid is just its rows. */
  public Grid(String... headings) {
    this.headings = List.of(headings);
  }

  public Grid alignRight(int... columns) {
    rightAligned = columns.clone();
    return this;
  }

  /** Each cell is a {@link Span} or is shown as its plain text. The last ones may be left out. */
  public void add(Object... cells) {
    rows.add(
        Stream.of(cells)
            .map(cell -> cell instanceof Span span ? span : Style.PLAIN.on(cell))
            .toList());
  }

  /** The lines, or none when there are no rows. */
  List<List<Span>> lines(UnaryOperator<String> mask) {
    if (rows.isEmpty()) {
      return List.of();
    }
    int columns = rows.stream().mapToInt(List::size).reduce(headings.size(), Math::max);
    List<List<String>> texts =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(cell -> TerminalText.line(mask.apply(cell.text())).strip())
                        .toList())
            .toList();
    TextTable table =
        new TextTable(padded(headings, columns))
            .alignRight(IntStream.of(rightAligned).filter(column -> column < columns).toArray());
    texts.forEach(row -> table.row(padded(row, columns)));
    List<String> laidOut = table.toString().lines().toList();
    List<List<Span>> lines = new ArrayList<>();
    if (!headings.isEmpty()) {
      lines.add(List.of(Style.BOLD.on(laidOut.get(0))));
      lines.add(List.of(Style.DIM.on(laidOut.get(1))));
    }
    for (int row = 0; row < rows.size(); row++) {
      lines.add(styled(laidOut.get(HEADER_LINES + row), texts.get(row), rows.get(row)));
    }
    return lines;
  }

  /** Gives each cell the piece of the line that ends with its text. */
  private static List<Span> styled(String line, List<String> texts, List<Span> cells) {
    List<Span> spans = new ArrayList<>();
    int start = 0;
    for (int column = 0; column < cells.size(); column++) {
      int end = line.indexOf(texts.get(column), start) + texts.get(column).length();
      spans.add(cells.get(column).style().on(line.substring(start, end)));
      start = end;
    }
    return spans;
  }

  private static String[] padded(List<String> cells, int columns) {
    return Stream.concat(cells.stream(), Stream.generate(() -> ""))
        .limit(columns)
        .toArray(String[]::new);
  }
}
