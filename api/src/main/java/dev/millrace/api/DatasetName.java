package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The alias of a stored dataset: its path below the warehouse, with no leading {@code /}. */
public record DatasetName(String alias) {
  private static final String PATH_SYNTAX = "\\:*?[]{}";
  private static final int LONGEST_FOLDER_NAME = 255;

  public DatasetName {
    alias = alias.startsWith("/") ? alias.substring(1) : alias;
  }

  /** Why the alias cannot be a folder below the warehouse, with the way out. */
  public Optional<String> problem() {
    return Arrays.stream(alias.split("/", -1))
        .map(DatasetName::fault)
        .filter(Objects::nonNull)
        .findFirst()
        .map(
            fault ->
                "the alias '%s' %s. Use a path such as 'sales/daily'.".formatted(alias, fault));
  }

  private static @Nullable String fault(String folder) {
    if (folder.equals("..")) {
      return "leaves the warehouse";
    }
    if (folder.isEmpty() || folder.equals(".")) {
      return "has an empty part";
    }
    if (folder.equalsIgnoreCase("_millrace") || folder.equalsIgnoreCase("_delta_log")) {
      return "uses the reserved name " + folder;
    }
    if (!folder.equals(folder.strip())) {
      return "has a part that starts or ends with a space";
    }
    if (folder.chars().anyMatch(c -> Character.isISOControl(c) || PATH_SYNTAX.indexOf(c) >= 0)) {
      return "has a control character or one of " + PATH_SYNTAX;
    }
    return folder.getBytes(UTF_8).length > LONGEST_FOLDER_NAME
        ? "has a part that is too long for a folder's name"
        : null;
  }

  @Override
  public String toString() {
    return alias;
  }
}
