package dev.millrace.cli.project;

import dev.millrace.api.spelling.Names;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * One value of a YAML file. Scalars are the text as typed, so that {@code NO}, {@code 007} and
 * {@code 1.10} survive. A value of the wrong shape adds to {@code problems} and reads as empty.
 *
 * @param name the keys that lead here, with dots between
 * @param node null when the file does not have it
 */
record Setting(
    Path file, String name, @Nullable Mark mark, @Nullable Node node, List<String> problems) {
  static Setting root(Path file, @Nullable Node node, List<String> problems) {
    return new Setting(file, "", node == null ? null : node.getStartMark(), node, problems);
  }

  static String place(Path file, @Nullable Mark mark) {
    return file.getFileName() + (mark == null ? "" : ":" + (mark.getLine() + 1)) + " ";
  }

  boolean isMap() {
    return node instanceof MappingNode;
  }

  Setting get(String key) {
    return entries().getOrDefault(key, child(key, mark, null));
  }

  void allowOnly(List<String> keys) {
    entries()
        .forEach(
            (key, setting) -> {
              if (!keys.contains(key)) {
                setting.reject(
                    "unknown key"
                        + Names.hint(key, keys)
                        + ". The keys are "
                        + String.join(", ", keys)
                        + ".");
              }
            });
  }

  <T> Map<String, T> map(Function<Setting, T> read) {
    Map<String, T> values = new LinkedHashMap<>();
    entries().forEach((key, setting) -> values.put(key, read.apply(setting)));
    return values;
  }

  String text() {
    if (isBlank()) {
      reject("has no value");
    } else if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    } else {
      reject("expected one value, not a " + (isMap() ? "map" : "list"));
    }
    return "";
  }

  @Nullable String optionalText() {
    return isBlank() ? null : text();
  }

  /** A list, or one value in place of a list of one. */
  List<String> texts() {
    if (node instanceof SequenceNode list) {
      return items(list).map(Setting::text).toList();
    }
    return isBlank() ? List.of() : List.of(text());
  }

  /** Text, or lists and maps of text. */
  Object plain() {
    if (node != null && node.isTwoStepsConstruction()) {
      reject("contains itself");
      return "";
    }
    if (node instanceof SequenceNode list) {
      return items(list).map(Setting::plain).toList();
    }
    return isMap() ? map(Setting::plain) : text();
  }

  void reject(String problem) {
    problems.add(place(file, mark) + (name.isEmpty() ? "" : name + ": ") + problem);
  }

  private boolean isBlank() {
    return node == null
        || (node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty());
  }

  private Stream<Setting> items(SequenceNode list) {
    return list.getValue().stream()
        .map(item -> new Setting(file, name, item.getStartMark(), item, problems));
  }

  private Map<String, Setting> entries() {
    Map<String, Setting> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode map) {
      for (NodeTuple entry : map.getValue()) {
        Mark at = entry.getKeyNode().getStartMark();
        String key = new Setting(file, name, at, entry.getKeyNode(), problems).text();
        Setting value = child(key, at, entry.getValueNode());
        if (entries.put(key, value) != null) {
          value.reject("is given twice");
        }
      }
    } else if (!isBlank()) {
      reject("expected lines of 'name: value', with a space after the colon");
    }
    return entries;
  }

  private Setting child(String key, @Nullable Mark at, @Nullable Node value) {
    return new Setting(file, name.isEmpty() ? key : name + "." + key, at, value, problems);
  }
}
