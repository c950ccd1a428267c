package dev.millrace.runtime.source.column;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The stored form of what was decided about a source's columns: {@code [[name, type, mark, order],
 * ...]}.
 */
public final class StoredDecision {
  private StoredDecision() {}

  public static String write(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                Stream.of(
                        column.name(),
                        column.type().toString(),
                        column.mark().name(),
                        column.order().name())
                    .map(text -> new String(JsonStringEncoder.getInstance().quoteAsString(text)))
                    .collect(Collectors.joining("\",\"", "[\"", "\"]")))
        .collect(Collectors.joining(",", "[", "]"));
  }

  public static List<Column> parse(String json) {
    List<Column> columns = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        columns.add(
            new Column(
                parser.nextTextValue(),
                Type.parse(parser.nextTextValue()),
                DecimalMark.valueOf(parser.nextTextValue()),
                DateOrder.valueOf(parser.nextTextValue())));
        parser.nextToken();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return columns;
  }
}
