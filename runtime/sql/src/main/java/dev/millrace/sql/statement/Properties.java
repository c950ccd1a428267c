package dev.millrace.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Check;
import dev.millrace.api.CompileException;
import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.ParamSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.api.spelling.Names;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PropertyContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PropertyListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PropertyValueContext;
import org.jspecify.annotations.Nullable;

/** A statement's {@code TBLPROPERTIES}. One that nothing asks for is a mistake. */
final class Properties {
  private static final String PREFIX = "millrace.";
  private static final String QUARANTINE = "quarantine ";

  private record Given(String value, ParserRuleContext place) {}

  private final Map<String, Given> given = new LinkedHashMap<>();
  private final Set<String> known = new LinkedHashSet<>();

  void add(PropertyListContext list) {
    for (PropertyContext property : list.property()) {
      PropertyValueContext value = property.getRuleContext(PropertyValueContext.class, 0);
      String key = text(property.getRuleContext(ParserRuleContext.class, 0));
      if (value == null || given.put(key, new Given(text(value), property)) != null) {
        throw Mistakes.at(property, "give the property '" + key + "' one value");
      }
    }
  }

  StoreSpec store(DatasetName dataset, List<String> partitionBy) {
    KeySpec keys =
        new KeySpec(
            list("keys"),
            text("orderBy").orElse(null),
            text("deleteWhen").orElse(null),
            text("validFrom").orElse(KeySpec.NONE.validFrom()),
            text("validTo").orElse(KeySpec.NONE.validTo()),
            flag("closeMissing"));
    return new StoreSpec(
        dataset,
        value("mode", WriteMode.class).orElse(WriteMode.AUTO),
        partitionBy,
        keys,
        flag("wholePartitions"));
  }

  IncrementalSpec incremental() {
    Optional<Integer> version = value("semanticVersion", Integer.class);
    return new IncrementalSpec(
        version.orElse(IncrementalSpec.DEFAULT.semanticVersion()),
        flag("requireIncremental"),
        flag("allowRetention"),
        version.isPresent(),
        flag("perBatch"));
  }

  @Nullable String defaultOf(String parameter) {
    return text("param." + parameter).orElse(null);
  }

  Check withAction(Check check) {
    String key = "check." + check.name();
    String action = text(key).orElse("fail").strip();
    String lower = action.toLowerCase(Locale.ROOT);
    try {
      if (lower.startsWith(QUARANTINE)) {
        return check.orQuarantine(action.substring(QUARANTINE.length()).strip().replace('.', '/'));
      }
      return switch (lower) {
        case "fail" -> check;
        case "warn" -> check.orWarn();
        case "drop" -> check.orDrop();
        default ->
            throw new MillraceException(
                "a check's action is fail, warn, drop, or quarantine and a dataset's name, and not '"
                    + action
                    + "'");
      };
    } catch (MillraceException e) {
      throw mistake(PREFIX + key, String.valueOf(e.getMessage()));
    }
  }

  /** Applies what any transform may have, and refuses what is left. */
  void finish(TransformBuilder builder) {
    builder
        .tags(list("tags").toArray(String[]::new))
        .depends(list("depends").toArray(String[]::new));
    text("engine").ifPresent(builder::engine);
    value("retries", Integer.class).ifPresent(builder::retries);
    value("timeout", Duration.class).ifPresent(builder::timeout);
    if (flag("always")) {
      builder.always();
    }
    for (String key : given.keySet()) {
      if (!known.contains(key)) {
        String hint =
            Names.hint(
                    key.replace(PREFIX, ""),
                    known.stream().map(name -> name.substring(PREFIX.length())).toList())
                .replace(": '", ": '" + PREFIX);
        throw mistake(
            key,
            "this statement has no use for the property '"
                + key
                + "'"
                + (hint.isEmpty() ? ". It takes " + String.join(", ", known) : hint));
      }
    }
  }

  private Optional<String> text(String name) {
    known.add(PREFIX + name);
    return Optional.ofNullable(given.get(PREFIX + name)).map(Given::value);
  }

  private static String text(ParserRuleContext syntax) {
    int type = syntax.getStart().getType();
    return type == SqlBaseLexer.STRING_LITERAL || type == SqlBaseLexer.DOUBLEQUOTED_STRING
        ? Literals.text(syntax)
        : syntax.getText().replace("`", "");
  }

  private List<String> list(String name) {
    return text(name).stream()
        .flatMap(Pattern.compile(",")::splitAsStream)
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private boolean flag(String name) {
    return value(name, Boolean.class).orElse(false);
  }

  /** Values are written as those of parameters are. */
  private <T> Optional<T> value(String name, Class<T> type) {
    try {
      return text(name).map(new ParamSpec(PREFIX + name, type, null)::parse).map(type::cast);
    } catch (MillraceException e) {
      throw mistake(
          PREFIX + name, String.valueOf(e.getMessage()).replaceFirst("^parameter", "the property"));
    }
  }

  private CompileException mistake(String key, String message) {
    return Mistakes.at(requireNonNull(given.get(key)).place(), message);
  }
}
