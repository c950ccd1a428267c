package dev.millrace.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The state of transforms that have no dataset to keep it in, each in a file under its transform's
 * name.
 */
public record NamedStates(DatasetStore store) {
  static final String FOLDER = "_state";

  /** The name of a transform's file. */
  public static String nameOf(String pipeline, String transform) {
    return encode(pipeline) + "@" + encode(transform) + ".json";
  }

  public static String path(String name) {
    return FOLDER + "/" + name;
  }

  public List<String> names() {
    return store.names(FOLDER).stream()
        .filter(name -> name.contains("@") && name.endsWith(".json"))
        .toList();
  }

  Optional<Map<String, String>> read(String name) {
    try {
      Optional<byte[]> content = store.read(path(name));
      return content.isEmpty()
          ? Optional.empty()
          : Optional.of(StoredJson.of(content.get(), path(name)).object("state").toTextMap());
    } catch (IOException e) {
      throw new MillraceException(
          "Cannot read the state in the warehouse's %s: %s. Put the file back, or delete it to start from no state."
              .formatted(path(name), e.getMessage()),
          e);
    }
  }

  public void write(String name, Map<String, String> state) {
    store.write(path(name), StoredJson.toBytes(Map.of("state", new TreeMap<>(state))));
  }

  public void delete(String name) {
    store.delete(path(name));
  }

  /** Any text as one part of a path. */
  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("*", "%2A");
  }
}
