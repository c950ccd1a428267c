package dev.millrace.engine.local.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.api.plan.JsonPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Follows a path through JSON text as Spark's get_json_object does. */
final class JsonSelection {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  /** Where a match is written. */
  private enum Place {
    /** As the whole result, where text has no quotes. */
    ALONE,
    IN_ARRAY,
    /** In an array, into which the elements of a matched array go one by one. */
    IN_FLAT_ARRAY
  }

  private final JsonParser parser;
  private final List<JsonPath.Step> steps;

  /** Spark escapes surrogate pairs, except below a {@code [*]} that may lose its brackets. */
  private boolean escapesPairs = true;

  /** What one value of the input gives. An array with no match in it is still written. */
  private record Found(String json, boolean matched) {
    static final Found NOTHING = new Found("", false);
  }

  private JsonSelection(JsonParser parser, JsonPath path) {
    this.parser = parser;
    this.steps = path.steps();
  }

  static RowFunction at(JsonPath path) {
    return values -> {
      try (JsonParser parser = JSON.createParser((String) values[0])) {
        Found found =
            parser.nextToken() == null
                ? Found.NOTHING
                : new JsonSelection(parser, path).follow(0, Place.ALONE);
        return found.matched() ? found.json() : null;
      } catch (IOException malformed) {
        return null;
      }
    };
  }

  /** Reads the value at which the parser stands, to its end. */
  private Found follow(int step, Place place) throws IOException {
    boolean atArray = parser.hasToken(JsonToken.START_ARRAY);
    if (step == steps.size()) {
      if (place == Place.ALONE && parser.hasToken(JsonToken.VALUE_STRING)) {
        return new Found(parser.getText(), true);
      }
      return place == Place.IN_FLAT_ARRAY && atArray
          ? joined(elements(step, place), "", "")
          : new Found(JsonWriting.copy(parser, escapesPairs), true);
    }
    if (steps.get(step) instanceof JsonPath.Key key && parser.hasToken(JsonToken.START_OBJECT)) {
      return member(key.name(), step + 1, place);
    }
    if (steps.get(step) instanceof JsonPath.Index index && atArray) {
      return element(index.position(), step + 1, takesEvery(step + 1) ? Place.IN_ARRAY : place);
    }
    if (takesEvery(step) && atArray) {
      return everyElement(step + 1, place);
    }
    parser.skipChildren();
    return Found.NOTHING;
  }

  private Found member(String name, int next, Place place) throws IOException {
    Found found = Found.NOTHING;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      boolean wanted = !found.matched() && name.equals(parser.currentName());
      if (parser.nextToken() != JsonToken.VALUE_NULL && wanted) {
        found = follow(next, place);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private Found element(int position, int next, Place place) throws IOException {
    Found found = Found.NOTHING;
    for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
      if (i == position) {
        found = follow(next, place);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private Found everyElement(int next, Place place) throws IOException {
    if (takesEvery(next)) {
      return joined(elements(next + 1, Place.IN_FLAT_ARRAY), "[", "]");
    }
    escapesPairs &= place == Place.IN_ARRAY;
    List<Found> parts = elements(next, place == Place.ALONE ? Place.IN_ARRAY : place);
    long matches = parts.stream().filter(Found::matched).count();
    if (place == Place.IN_ARRAY || matches > 1) {
      return joined(parts, "[", "]");
    }
    return matches == 0 ? Found.NOTHING : joined(parts, "", "");
  }

  private List<Found> elements(int next, Place place) throws IOException {
    List<Found> parts = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      parts.add(follow(next, place));
    }
    return parts;
  }

  private boolean takesEvery(int step) {
    return step < steps.size() && steps.get(step) instanceof JsonPath.EveryElement;
  }

  private static Found joined(List<Found> parts, String open, String close) {
    return new Found(
        parts.stream()
            .map(Found::json)
            .filter(json -> !json.isEmpty())
            .collect(Collectors.joining(",", open, close)),
        parts.stream().anyMatch(Found::matched));
  }
}
