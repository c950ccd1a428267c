package dev.millrace.runtime.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.runtime.storage.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Puts the data, the style and the scripts into one HTML document, whose policy allows no other
 * script and no network.
 */
final class Page {
  private static final List<String> SCRIPTS =
      List.of(
          "elements.js",
          "graph.js",
          "view.js",
          "columns.js",
          "checks.js",
          "panel.js",
          "controls.js");

  private Page() {}

  static String of(PageData data) {
    try {
      String script = SCRIPTS.stream().map(Page::resource).collect(Collectors.joining("\n"));
      String json =
          new ObjectMapper()
              .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
              .writeValueAsString(data);
      // The data goes in last, so that nothing in it is taken for a placeholder, and with no < that
      // could end its element.
      return resource("page.html")
          .replace(
              "@hash@",
              "sha256-"
                  + Base64.getEncoder()
                      .encodeToString(Sha256.start().digest(script.getBytes(UTF_8))))
          .replace("@style@", resource("page.css"))
          .replace("@script@", script)
          .replace("@data@", json.replace("<", "\\u003c"));
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      // Browsers turn CRLF into LF before they hash a script.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
