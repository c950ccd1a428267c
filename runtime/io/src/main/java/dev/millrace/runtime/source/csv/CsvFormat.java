package dev.millrace.runtime.source.csv;

import dev.millrace.runtime.source.column.Sample;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.TextFormat;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file in the likeliest way of quoting, or else in the first that leaves no row malformed.
 */
public final class CsvFormat implements TextFormat {
  private final TextFile file;
  private final char usualSeparator;
  private final SourceOptions options;
  private final @Nullable Dialect known;

  private CsvFormat(
      TextFile file, char usualSeparator, SourceOptions options, @Nullable Dialect known) {
    this.file = file;
    this.usualSeparator = usualSeparator;
    this.options = options;
    this.known = known;
  }

  public static TextFormat of(TextFile file, char usualSeparator, SourceOptions options) {
    return new CsvFormat(file, usualSeparator, options, null);
  }

  /**
   * For text that was converted from another format: commas, quotes, and backslashes inside those.
   */
  public static TextFormat converted(TextFile file, SourceOptions options) {
    return new CsvFormat(
        file,
        ',',
        options,
        new Dialect(',', new Quoting('"', '\\', Quoting.Escapes.EVERYWHERE), false));
  }

  @Override
  public Optional<Examined> examine(long characters, Map<List<String>, String> renamedKeys) {
    CsvSniffer sniffer = new CsvSniffer(file, options);
    if (sniffer.isBlank()) {
      return Optional.empty();
    }
    CsvHead standard =
        known == null
            ? sniffer.bestHead(usualSeparator)
            : sniffer.head(known.separator(), known.quoting());
    List<Quoting> candidates =
        known == null ? Quoting.candidates(standard, options) : List.of(known.quoting());
    Function<Quoting, CsvLayout> layoutOf =
        quoting ->
            sniffer.layout(
                quoting.equals(standard.dialect().quoting())
                    ? standard
                    : sniffer.head(standard.separator(), quoting));
    List<Quoting> others = candidates.subList(1, candidates.size());
    CsvLayout layout;
    CsvExamination examination;
    Sample sample;
    try {
      layout = layoutOf.apply(candidates.get(0));
      examination = new CsvExamination(layout);
      sample = examination.run(characters);
    } catch (SourceException e) {
      return Optional.of(firstFaultless(others, layoutOf, characters).orElseThrow(() -> e));
    }
    if (known != null && options.decimalMark() == DecimalMark.UNKNOWN) {
      examination.keepQuotedNumbersAsText();
    }
    if (examination.keepsQuotes()
        && layout.dialect().quoting().quote() == SourceOptions.NONE
        && firstFaultless(others, layoutOf, characters).isPresent()) {
      throw file.problem(
          "has cells in quotes, which may or may not be part of their text. Set the option 'quote' to none if they are, or to '\"' if not.");
    }
    Optional<Examined> better =
        examination.hasBadRows() ? firstFaultless(others, layoutOf, characters) : Optional.empty();
    return Optional.of(better.orElse(new Examined(layout, sample)));
  }

  private static Optional<Examined> firstFaultless(
      List<Quoting> candidates, Function<Quoting, CsvLayout> layoutOf, long characters) {
    for (Quoting quoting : candidates) {
      try {
        CsvLayout layout = layoutOf.apply(quoting);
        CsvExamination examination = new CsvExamination(layout);
        Sample sample = examination.run(characters);
        if (!examination.hasBadRows() && !examination.keepsQuotes()) {
          return Optional.of(new Examined(layout, sample));
        }
      } catch (SourceException e) {
        // The fault that counts is that of the likeliest quoting.
      }
    }
    return Optional.empty();
  }
}
