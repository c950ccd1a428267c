package dev.millrace.runtime.source.csv;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.runtime.source.option.SourceOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** How a cell holds separators, quotes and line breaks. */
record Quoting(char quote, char escape, Escapes escapes) implements Serializable {
  /** Where the escape character counts. */
  enum Escapes {
    NOWHERE,
    /** As Spark and R write. */
    IN_QUOTES,
    EVERYWHERE,
    /**
     * As MySQL and PostgreSQL write: {@code \n} is a line break in any cell, and an empty one is
     * empty text.
     */
    DUMP
  }

  private static final char NONE = SourceOptions.NONE;

  static final Quoting STANDARD = new Quoting('"', NONE, Escapes.NOWHERE);

  /** Tab and pipe are rare in values, so their files are often written with no quoting. */
  static boolean isOftenUnquoted(char separator) {
    return separator == '\t' || separator == '|';
  }

  /**
   * The ways that the options leave open, the likeliest first. A later one counts only if the file
   * cannot be read in the first.
   *
   * @param head the file's first lines, as standard quoting parts them
   */
  static List<Quoting> candidates(CsvHead head, SourceOptions options) {
    List<String> top = head.table().isEmpty() ? List.of() : head.table().get(0).cells();
    boolean hasApostrophes =
        !top.isEmpty()
            && top.stream()
                .allMatch(cell -> cell.length() > 1 && cell.startsWith("'") && cell.endsWith("'"));
    char quote = requireNonNullElse(options.quote(), hasApostrophes ? '\'' : '"');
    boolean mayBeUnquoted =
        options.quote() == null && isOftenUnquoted(head.separator()) && !head.startsQuoted();
    Character escape = options.escape();
    if (escape == null ? head.hasNullMark() : escape != NONE && escape != quote) {
      char mark = requireNonNullElse(escape, '\\');
      Quoting quoted = escaping(quote, mark, head.separator());
      Quoting unquoted = escaping(NONE, mark, head.separator());
      return !mayBeUnquoted
          ? List.of(quoted)
          : head.hasNullMark() ? List.of(unquoted, quoted) : List.of(quoted, unquoted);
    }
    List<Quoting> candidates = new ArrayList<>(List.of(new Quoting(quote, NONE, Escapes.NOWHERE)));
    if (escape == null && quote != NONE) {
      candidates.add(new Quoting(quote, '\\', Escapes.IN_QUOTES));
    }
    if (mayBeUnquoted) {
      candidates.add(new Quoting(NONE, NONE, Escapes.NOWHERE));
    }
    if (escape == null) {
      candidates.add(escaping(mayBeUnquoted ? NONE : quote, '\\', head.separator()));
    }
    return candidates;
  }

  private static Quoting escaping(char quote, char escape, char separator) {
    return new Quoting(
        quote, escape, quote == NONE || separator == '\t' ? Escapes.DUMP : Escapes.EVERYWHERE);
  }
}
