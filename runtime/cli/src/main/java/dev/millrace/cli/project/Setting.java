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
 * @param under what the file says here outside the chosen profile, when this is the profile's value
 */
record Setting(
    Path file,
    String name,
    @Nullable Mark mark,
    @Nullable Node node,
    @Nullable Setting under,
    Variables variables,
    List<String> problems) {
  static Setting root(Path file, @Nullable Node node, Variables variables, List<String> problems) {
    return new Setting(
        file, "", node == null ? null : node.getStartMark(), node, null, variables, problems);
  }

  /** Maps are merged key by key, and a key with no value takes the other's away. */
  Setting over(Setting base) {
    return new Setting(file, name, mark, node, base, variables, problems);
  }

  Setting alone() {
    return part(name, mark, node);
  }

  static String place(Path file, @Nullable Mark mark) {
    return file.getFileName() + (mark == null ? "" : ":" + (mark.getLine() + 1)) + " ";
  }

  boolean isMap() {
    return node instanceof MappingNode;
  }

  boolean has(String key) {
    return entries().containsKey(key);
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
      return variables.fillIn(scalar.getValue(), this::reject);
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
    return list.getValue().stream().map(item -> part(name, item.getStartMark(), item));
  }

  private Map<String, Setting> entries() {
    if (under == null || !under.isMap() || !isMap()) {
      return ownEntries();
    }
    Map<String, Setting> merged = under.entries();
    ownEntries()
        .forEach(
            (key, value) ->
                merged.merge(key, value, (base, own) -> own.isBlank() ? null : own.over(base)));
    return merged;
  }

  private Map<String, Setting> ownEntries() {
    Map<String, Setting> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode map) {
      for (NodeTuple entry : map.getValue()) {
        Mark at = entry.getKeyNode().getStartMark();
        String key = part(name, at, entry.getKeyNode()).text();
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
    return part(name.isEmpty() ? key : name + "." + key, at, value);
  }

  private Setting part(String path, @Nullable Mark at, @Nullable Node value) {
    return new Setting(file, path, at, value, null, variables, problems);
  }
}
