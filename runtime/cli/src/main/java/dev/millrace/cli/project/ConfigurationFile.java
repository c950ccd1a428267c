package dev.millrace.cli.project;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.openlineage.OpenLineageSettings;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.source.SourceSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads {@code millrace.yaml}, and reports all of its mistakes at once. */
final class ConfigurationFile {
  private static final List<String> KEYS =
      List.of(
          "pipelines",
          "classpath",
          "engine",
          "warehouse",
          "catalog",
          "sources",
          "sinks",
          "params",
          "engines",
          "filesystem",
          "openlineage");

  private ConfigurationFile() {}

  static Configuration read(Path file, Invocation invocation) {
    List<String> problems = new ArrayList<>();
    Setting root =
        withProfile(
            Setting.root(file, parse(file), new Variables(invocation.environment()), problems),
            invocation.profile());
    Configuration configuration =
        new Configuration(
            requireNonNull(file.getParent()),
            root.get("pipelines").texts(),
            root.get("classpath").texts(),
            root.get("engine").optionalText(),
            root.get("warehouse").optionalText(),
            catalog(root.get("catalog")),
            root.get("sources").map(ConfigurationFile::source),
            root.get("sinks").map(ConfigurationFile::sink),
            root.get("params").map(Setting::text),
            root.get("engines").map(engine -> engine.map(Setting::text)),
            root.get("filesystem").map(Setting::text),
            openLineage(root.get("openlineage")));
    if (!problems.isEmpty()) {
      throw unreadable(file, problems.stream().distinct().toList());
    }
    return configuration;
  }

  private static Setting withProfile(Setting root, @Nullable String chosen) {
    root.allowOnly(Stream.concat(KEYS.stream(), Stream.of("profiles")).toList());
    Map<String, Setting> profiles = root.get("profiles").map(profile -> profile);
    profiles.values().forEach(profile -> profile.allowOnly(KEYS));
    if (chosen == null) {
      return root;
    }
    Setting profile = profiles.get(chosen);
    if (profile == null) {
      throw new UsageException(
          "There is no profile '%s' in %s%s"
              .formatted(chosen, root.file(), Names.hint(chosen, List.copyOf(profiles.keySet()))));
    }
    return profile.isMap() ? profile.over(root) : root;
  }

  private static @Nullable String catalog(Setting setting) {
    String name = setting.optionalText();
    return "true".equals(name) ? "spark_catalog" : "false".equals(name) ? null : name;
  }

  private static @Nullable OpenLineageSettings openLineage(Setting setting) {
    setting.allowOnly(List.of("url", "file", "namespace", "apiKey"));
    Map<String, String> keys = setting.map(Setting::text);
    try {
      return keys.isEmpty() ? null : OpenLineageSettings.of(keys);
    } catch (MillraceException e) {
      setting.reject(String.valueOf(e.getMessage()));
      return null;
    }
  }

  private static SourceSpec source(Setting setting) {
    Setting base = setting.under();
    if (!setting.isMap()) {
      // A profile that gives only a path keeps the file's options, as --source does.
      return base != null && base.isMap() && base.has("path")
          ? source(base, setting.text())
          : SourceSpec.of(setting.text());
    }
    if (base != null
        && base.isMap()
        && (base.has("path")
            ? setting.alone().has("url") || setting.alone().has("table")
            : setting.alone().has("path"))) {
      // A table and a file have no options in common.
      return source(setting.alone());
    }
    if (setting.has("table") && !setting.has("path") && !setting.has("url")) {
      return source(setting, SourceSpec.inCatalog(setting.get("table").text()).path(), "table");
    }
    if (base != null && !base.isMap() && !setting.has("path") && !setting.has("url")) {
      return source(setting, base.text());
    }
    if (setting.has("path") == setting.has("url")) {
      setting.reject(
          "needs a 'path' (a file, a folder, a glob or a Delta table) or a database's 'url', but not both; or else the 'table' of a catalog");
      return SourceSpec.of("");
    }
    return source(setting, setting.get(setting.has("path") ? "path" : "url").text());
  }

  private static SourceSpec source(Setting setting, String address, String... partsOfAddress) {
    Map<String, Object> options = new LinkedHashMap<>();
    setting
        .map(option -> option)
        .forEach(
            (key, option) -> {
              if (!key.equals("path")
                  && !key.equals("url")
                  && !List.of(partsOfAddress).contains(key)) {
                options.put(key, option.plain());
              }
            });
    SourceSpec spec = new SourceSpec(address, options);
    spec.problems().forEach(setting::reject);
    return spec;
  }

  private static SinkSpec sink(Setting given) {
    Setting base = given.under();
    // A profile may send a dataset to a file in place of a database, or the other way round.
    boolean changesKind =
        base != null
            && base.isMap()
            && given.isMap()
            && given.alone().has(base.has("url") ? "path" : "url");
    Map<String, Object> options = (changesKind ? given.alone() : given).map(Setting::plain);
    options.remove("dataset");
    SinkSpec spec =
        new SinkSpec(Objects.toString(given.get("dataset").optionalText(), ""), options);
    if (given.isMap()) {
      spec.problems().forEach(given::reject);
    } else {
      given.reject(
          "write a sink as {dataset: ALIAS, path: FILE} or {dataset: ALIAS, url: URL, table: NAME}");
    }
    return spec;
  }

  private static @Nullable Node parse(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      LoaderOptions options = new LoaderOptions();
      options.setMergeOnCompose(true);
      ParserImpl parser = new ParserImpl(new StreamReader(new UnicodeReader(bytes)), options);
      return new Composer(parser, new Resolver(), options).getSingleNode();
    } catch (NoSuchFileException e) {
      throw new UsageException("There is no configuration file " + file, e);
    } catch (MarkedYAMLException e) {
      // The parser's own message quotes the line, which may hold a password.
      throw unreadable(
          file, List.of(Setting.place(file, e.getProblemMark()) + e.getProblem() + hint(e)));
    } catch (IOException | YAMLException e) {
      throw unreadable(
          file,
          List.of(
              e.getCause() instanceof CharacterCodingException
                  ? "it is not UTF-8 text. Save it as UTF-8."
                  : e.toString()));
    }
  }

  private static String hint(MarkedYAMLException e) {
    String context = Objects.toString(e.getContext(), "");
    if (e.getProblem().contains("TAB")) {
      return " Indent with spaces.";
    }
    if (context.contains("double-quoted")) {
      return ". Close the quotes, and put text with backslashes in single quotes.";
    }
    if (context.contains("flow") || context.contains("alias") || e.getProblem().contains("alias")) {
      return ". Close each bracket, and put quotes around text such as '${env:NAME}' or '*.csv'.";
    }
    return ". Check the indentation, and that each key is followed by a colon and a space.";
  }

  private static UsageException unreadable(Path file, List<String> problems) {
    return new UsageException("Cannot read " + file + "\n  " + String.join("\n  ", problems));
  }
}
