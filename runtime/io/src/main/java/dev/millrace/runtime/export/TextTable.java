package dev.millrace.runtime.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Aligned columns under a header, in which no cell can act on a terminal. */
public final class TextTable {
  private static final String GAP = "  ";

  private final int[] widths;
  private final boolean[] right;
  private final List<List<String>> lines = new ArrayList<>();
  private boolean startsWithHeader = true;

  public TextTable(String... headers) {
    widths = new int[headers.length];
    right = new boolean[headers.length];
    row(headers);
  }

  public TextTable alignRight(int... columns) {
    for (int column : columns) {
      right[column] = true;
    }
    return this;
  }

  /** Adds a row with a cell for each header. */
  public TextTable row(String... cells) {
    List<String> line = new ArrayList<>(widths.length);
    for (int column = 0; column < widths.length; column++) {
      line.add(TerminalText.line(cells[column]));
      widths[column] = Math.max(widths[column], TerminalText.width(line.get(column)));
    }
    lines.add(line);
    return this;
  }

  /** The lines that were added since the last call. */
  String drain() {
    String text = toString();
    lines.clear();
    startsWithHeader = false;
    return text;
  }

  /** The header, a rule and the rows, each ending in a line feed. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      append(text, lines.get(i));
      if (i == 0 && startsWithHeader) {
        append(text, Arrays.stream(widths).mapToObj("-"::repeat).toList());
      }
    }
    return text.toString();
  }

  private void append(StringBuilder text, List<String> cells) {
    StringJoiner line = new StringJoiner(GAP);
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - TerminalText.width(cell));
      line.add(right[column] ? padding + cell : cell + padding);
    }
    text.append(line.toString().stripTrailing()).append('\n');
  }
}
