package dev.millrace.sql.function;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.spelling.Names;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Every function that SQL can call, by its name in lower case. */
public final class Registry {
  /** Functions that give rows. They stand in {@code FROM}, or alone in a select list. */
  public static final Set<String> GENERATORS =
      Set.of(
          "explode", "explode_outer", "posexplode", "posexplode_outer", "inline", "inline_outer");

  private static final Set<String> UNREPEATABLE =
      Set.of(
          "rand",
          "randn",
          "random",
          "randstr",
          "uniform",
          "uuid",
          "shuffle",
          "monotonically_increasing_id");
  private static final Map<String, SqlFunction> BY_NAME = new TreeMap<>(DirectFunction.byName());

  static {
    add(ValueFunction.values());
    add(NumberFunction.values());
    add(TextFunction.values());
    add(TimeFunction.values());
    add(SummaryFunction.values());
    add(WindowFunction.values());
  }

  private Registry() {}

  /** The function, or a {@link SchemaException} that says why there is none. */
  public static SqlFunction named(String name) {
    SqlFunction function = BY_NAME.get(name);
    if (function != null) {
      return function;
    }
    if (GENERATORS.contains(name)) {
      throw new SchemaException(
          name + " gives rows, so it stands alone in a select list, or in FROM");
    }
    if (UNREPEATABLE.contains(name)) {
      throw new SchemaException(
          name
              + " is not supported, as it gives other values in each run. Derive the value from a key, as with md5");
    }
    throw new SchemaException(
        "the function '" + name + "' is not supported" + Names.hint(name, names()));
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }

  private static <F extends Enum<F> & SqlFunction> void add(F[] family) {
    for (F function : family) {
      BY_NAME.put(function.name().toLowerCase(Locale.ROOT), function);
    }
  }
}
