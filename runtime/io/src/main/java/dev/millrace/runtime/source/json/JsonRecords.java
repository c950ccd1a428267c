package dev.millrace.runtime.source.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.text.BadRow;
import dev.millrace.runtime.source.text.LineReader;
import dev.millrace.runtime.source.text.MalformedRow;
import dev.millrace.runtime.source.text.TextLayout;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The objects in a range of a JSON file, whether they follow one another or lie in an array. */
abstract class JsonRecords implements TextLayout.Rows {
  private static final String CUT_OFF =
      "the JSON ends in the middle of a value. Is the file cut off?";

  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.CELL_CHARACTERS)
                  .maxNumberLength(Limits.NUMBER_CHARACTERS)
                  .build())
          .build();

  JsonParser parser;
  private final TextFile file;
  private final long from;

  /** Where bad rows are set aside, each line has a parser of its own. */
  private final @Nullable LineReader lines;

  private @Nullable BadRow bad;
  private boolean inArray;
  private boolean isBlank = true;
  private long characters;

  JsonRecords(JsonLayout layout, long from, long to) {
    this.file = layout.file();
    this.from = from;
    try {
      Reader text = file.open(from, to);
      text.skip(from == 0 && layout.hasByteOrderMark() ? 1 : 0);
      lines = layout.isLines() && layout.options().setsBadRowsAside() ? new LineReader(text) : null;
      parser = lines == null ? JSON.createParser(text) : JSON.createParser("");
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** Reads the fields of the object that has just started. */
  abstract void readRecord() throws IOException;

  @Override
  public final boolean next() {
    try {
      return lines == null ? nextRecord() : nextLine(lines);
    } catch (JsonProcessingException | MalformedRow e) {
      throw file.problem(from, line(), problem(e));
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private boolean nextRecord() throws IOException {
    JsonToken token = parser.nextToken();
    isBlank &= token == null;
    while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
      inArray = !inArray;
      token = parser.nextToken();
    }
    if (token == null) {
      return false;
    }
    requireObject();
    readRecord();
    characters = parser.currentLocation().getCharOffset();
    return true;
  }

  private boolean nextLine(LineReader text) throws IOException {
    String line;
    do {
      line = text.next();
    } while (line != null && line.isBlank());
    if (line == null) {
      return false;
    }
    isBlank = false;
    bad = null;
    try {
      // Half of a record must not count as evidence, so its syntax is checked first.
      startLine(line);
      if (parser.skipChildren().nextToken() != null) {
        throw new MalformedRow("the line holds more than one record.");
      }
      startLine(line);
      readRecord();
    } catch (JsonProcessingException | MalformedRow e) {
      bad = new BadRow(text.line(), line, problem(e));
    }
    return true;
  }

  private void startLine(String line) throws IOException {
    parser.close();
    parser = JSON.createParser(line);
    parser.nextToken();
    requireObject();
  }

  private void requireObject() throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new MalformedRow(
          "a row must be a JSON object, but "
              + SourceException.quote(String.valueOf(parser.getText()))
              + " stands here.");
    }
  }

  /** Called for each element of an array or a map, of which a record may have any number. */
  final void limitLength(int elements) {
    if (elements > Limits.ELEMENTS
        || (elements % 16 == 15
            && parser.currentLocation().getCharOffset() - characters > Limits.ROW_CHARACTERS)) {
      throw new MalformedRow(
          "the record is beyond the limits of "
              + Limits.ROW_CHARACTERS
              + " characters, and "
              + Limits.ELEMENTS
              + " elements in an array or a map.");
    }
  }

  private static String problem(Exception failure) {
    if (failure instanceof StreamConstraintsException) {
      return "beyond the limits of "
          + Limits.NESTING
          + " levels of nesting, "
          + Limits.CELL_CHARACTERS
          + " characters in a text and "
          + Limits.NUMBER_CHARACTERS
          + " in a number.";
    } else if (failure instanceof JsonProcessingException syntax) {
      String cause =
          syntax
              .getOriginalMessage()
              .replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
      return failure instanceof JsonEOFException || cause.contains("end-of-input")
          ? CUT_OFF
          : "this is not JSON. " + cause;
    }
    return ((MalformedRow) failure).problem();
  }

  /** Whether the text so far held no JSON at all. */
  final boolean isBlank() {
    return isBlank;
  }

  final long line() {
    return lines == null ? parser.currentLocation().getLineNr() : lines.line();
  }

  @Override
  public final @Nullable BadRow bad() {
    return bad;
  }

  @Override
  public final long characters() {
    return lines == null ? characters : lines.characters();
  }

  @Override
  public final void close() {
    try (lines) {
      parser.close();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }
}
