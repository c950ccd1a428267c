package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a command returned and printed. */
record Outcome(int status, String out, String err) {
  Outcome exits(int expected) {
    assertThat(status).as("exit status, after:%n%s%n%s", out, err).isEqualTo(expected);
    return this;
  }

  /** Standard output, which must be exactly one document. */
  JsonNode json() {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(out);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not one JSON document:\n" + out, e);
    }
  }

  /** One field of each transform in the document, by the transform's name. */
  Map<String, String> each(String field) {
    Map<String, String> values = new LinkedHashMap<>();
    json()
        .get("transforms")
        .forEach(t -> values.put(t.get("name").asText(), t.get(field).asText()));
    return values;
  }
}
