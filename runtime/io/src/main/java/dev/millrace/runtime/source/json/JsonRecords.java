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
import dev.millrace.runtime.source.text.TextLayout;
import dev.millrace.runtime.source.value.Limits;
import java.io.IOException;
import java.io.Reader;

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

  final JsonParser parser;
  private final TextFile file;
  private final long from;
  private boolean inArray;
  private long characters;

  JsonRecords(JsonLayout layout, long from, long to) {
    this.file = layout.file();
    this.from = from;
    try {
      Reader text = file.open(from, to);
      text.skip(from == 0 && layout.hasByteOrderMark() ? 1 : 0);
      parser = JSON.createParser(text);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** Reads the fields of the object that has just started. */
  abstract void readRecord() throws IOException;

  @Override
  public final boolean next() {
    try {
      JsonToken token = parser.nextToken();
      while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
        inArray = !inArray;
        token = parser.nextToken();
      }
      if (token == null) {
        return false;
      } else if (token != JsonToken.START_OBJECT) {
        throw problem(
            "a row must be a JSON object, but "
                + SourceException.quote(parser.getText())
                + " stands here.");
      }
      readRecord();
      characters = parser.currentLocation().getCharOffset();
      return true;
    } catch (JsonEOFException e) {
      throw problem(CUT_OFF);
    } catch (StreamConstraintsException e) {
      throw problem(
          "beyond the limits of "
              + Limits.NESTING
              + " levels of nesting, "
              + Limits.CELL_CHARACTERS
              + " characters in a text and "
              + Limits.NUMBER_CHARACTERS
              + " in a number.");
    } catch (JsonProcessingException e) {
      String cause =
          e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
      throw problem(cause.contains("end-of-input") ? CUT_OFF : "this is not JSON. " + cause);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  final long line() {
    return parser.currentLocation().getLineNr();
  }

  final SourceException problem(String problem) {
    return file.problem(from, line(), problem);
  }

  @Override
  public final long characters() {
    return characters;
  }

  @Override
  public final void close() {
    try {
      parser.close();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }
}
