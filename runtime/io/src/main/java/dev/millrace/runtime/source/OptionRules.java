package dev.millrace.runtime.source;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.DateText;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which options a source has, and what each one takes. */
final class OptionRules {
  /** As a parameter, as {@code //user:password@host}, or as Oracle's {@code user/password@host}. */
  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile(
          "(?i)(password|pwd)=[^;&]|//[^/:@;?]*:[^/@;?]+@|^jdbc:oracle:\\w+:[^/@]*/[^@]+@");

  private static final List<String> NAMES =
      List.of(
          "path",
          "format",
          "separator",
          "quote",
          "escape",
          "header",
          "skipRows",
          "footerRows",
          "shortRows",
          "totalRows",
          "repeatedHeaders",
          "trim",
          "nullValues",
          "dateFormat",
          "timestampFormat",
          "decimalMark",
          "encoding",
          "schema",
          "fileColumn",
          "sheet",
          "allowEmpty",
          "settleSeconds",
          "badRows",
          "maxFiles",
          "cursor",
          "lookback",
          "version",
          "url",
          "table",
          "query",
          "user",
          "password");
  static final List<String> FOR_DATABASES =
      List.of("table", "query", "user", "password", "cursor", "lookback");

  /** These say when and how rows are taken, and change none that could be read without them. */
  static final Set<String> WITHOUT_ROWS =
      Set.of("allowEmpty", "settleSeconds", "badRows", "maxFiles", "lookback");

  private static final String SECRET = "${env:";

  private OptionRules() {}

  /** The path or the JDBC URL. */
  static String address(SourceSpec spec) {
    return spec.path().isEmpty()
        ? String.valueOf(spec.options().getOrDefault("url", ""))
        : spec.path();
  }

  /** A secret address is known only when the source is opened. */
  static boolean mayBeDatabase(String address) {
    return address.startsWith("jdbc:") || address.startsWith(SECRET);
  }

  static List<String> problems(SourceSpec spec) {
    List<String> problems = new ArrayList<>();
    spec.options()
        .forEach(
            (name, value) -> {
              if (!NAMES.contains(name)) {
                problems.add("unknown option '" + name + "'" + Names.hint(name, NAMES));
              } else if (!(value instanceof String text && text.contains(SECRET))) {
                problem(name, value).ifPresent(problems::add);
              }
            });
    Object separator = spec.options().get("separator");
    if (separator != null
        && (separator.equals(spec.options().get("quote"))
            || separator.equals(spec.options().get("escape")))) {
      problems.add("the option 'separator' must differ from 'quote' and 'escape'");
    }
    if (spec.options().containsKey("lookback") && !spec.options().containsKey("cursor")) {
      problems.add("the option 'lookback' needs a 'cursor'");
    }
    String address = address(spec);
    if (address.isBlank()) {
      problems.add("it needs a 'path', or the 'url' of a database");
    } else if (address.startsWith("jdbc:")) {
      if (spec.options().containsKey("table") == spec.options().containsKey("query")) {
        problems.add("a database source needs either 'table' or 'query'");
      }
      Stream.of("badRows", "maxFiles")
          .filter(spec.options()::containsKey)
          .forEach(
              name -> problems.add("the option '" + name + "' is for files, not for a database"));
      if (PASSWORD_IN_URL.matcher(address.replaceAll("\\$\\{env:[^}]+}", "")).find()) {
        problems.add(
            "the URL holds a password. Write it as ${env:NAME}, so that it is never stored or shown");
      }
    } else if (!mayBeDatabase(address)) {
      FOR_DATABASES.stream()
          .filter(spec.options()::containsKey)
          .forEach(
              name ->
                  problems.add("the option '" + name + "' needs a 'url' that starts with jdbc:"));
    }
    return problems;
  }

  static Optional<String> problem(String name, Object value) {
    String text = String.valueOf(value);
    if (name.equals("password")) {
      return text.isEmpty()
          ? Optional.empty()
          : Optional.of(
              "write the option 'password' as ${env:NAME}, so that it is never stored or shown");
    }
    try {
      return Optional.ofNullable(expectation(name, value, text))
          .map(
              expected ->
                  "the option '"
                      + name
                      + "' is "
                      + SourceException.quote(text)
                      + ", but takes "
                      + expected);
    } catch (IllegalArgumentException | MillraceException e) {
      return Optional.of(
          "the option '" + name + "' is " + SourceException.quote(text) + ": " + e.getMessage());
    }
  }

  /** What the option takes, or null when the value is that. */
  private static @Nullable String expectation(String name, Object value, String text) {
    return switch (name) {
      case "format" ->
          FileFormat.named(text).isPresent() || text.equals("jdbc") ? null : FileFormat.CHOICES;
      case "separator" ->
          text.matches("[^\"\r\n]|tab|\\\\t") ? null : "one character, or the word tab";
      case "header", "trim", "allowEmpty" -> text.matches("true|false") ? null : "true or false";
      case "quote", "escape" ->
          text.matches("[\\p{Punct}&&[^,;|]]|none")
              ? null
              : "one mark other than a separator, or the word none";
      case "badRows" ->
          value instanceof Map<?, ?> given
                  && given.get("quarantine") instanceof String
                  && Set.of("quarantine", "maxShare").containsAll(given.keySet())
                  && Objects.toString(given.get("maxShare"), "0")
                      .matches("0(\\.\\d+)?|1(\\.0)?|\\d\\.\\d+E-\\d+")
              ? null
              : "{quarantine: DATASET}, and may have a maxShare from 0 to 1";
      case "maxFiles" -> text.matches("[1-9]\\d{0,8}") ? null : "a number of files above 0";
      case "lookback" ->
          text.matches("\\d{1,18}(\\.\\d{1,18})?|\\d{1,6} ?[smhd]")
              ? null
              : "a number, or a time such as 30s, 10m, 2h or 1d";
      case "shortRows" -> text.equals("pad") ? null : "pad";
      case "settleSeconds" -> text.matches("\\d{1,4}") ? null : "a number of seconds";
      case "footerRows" -> text.matches("\\d{1,2}") ? null : "a number of lines below 100";
      case "skipRows" -> text.matches("\\d{1,6}") ? null : "a number of lines";
      case "version" -> text.matches("\\d{1,18}") ? null : "a version number";
      case "totalRows", "repeatedHeaders" -> text.matches("skip|keep") ? null : "skip or keep";
      case "decimalMark" -> text.matches("[.,]") ? null : "'.' or ','";
      case "encoding" ->
          text.matches("\\w[\\w.:+-]*") && Charset.isSupported(text)
              ? null
              : "the name of a character set, such as windows-1252 or UTF-16";
      case "nullValues" -> value instanceof Map ? "a list of words" : null;
      case "dateFormat", "timestampFormat" ->
          DateText.readsWholeDates(text)
              ? null
              : "a pattern with a year, a month and a day, such as dd/MM/yyyy or dd/MM/yyyy HH:mm";
      case "schema" -> SourceOptions.schema(value).size() > 0 ? null : "a map of column to type";
      default -> value instanceof Map || value instanceof List || text.isBlank() ? "a text" : null;
    };
  }
}
