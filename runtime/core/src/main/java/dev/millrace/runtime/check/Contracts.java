package dev.millrace.runtime.check;

import dev.millrace.api.Check;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spelling.Names;
import java.util.ArrayList;
import java.util.List;

/** Compares a schema with its contract. */
final class Contracts {
  private Contracts() {}

  static List<String> breaches(Check.Contract contract, Schema actual) {
    List<String> breaches = new ArrayList<>();
    for (Field promised : contract.schema().fields()) {
      int index = actual.indexOf(promised.name());
      if (index < 0) {
        breaches.add(
            "no column '" + promised.name() + "'" + Names.hint(promised.name(), actual.names()));
      } else if (!actual.type(index).equals(promised.type())) {
        breaches.add(
            "column '"
                + promised.name()
                + "' is "
                + actual.type(index)
                + ", not "
                + promised.type());
      }
    }
    if (contract.exact()) {
      actual.names().stream()
          .filter(name -> !contract.schema().contains(name))
          .forEach(name -> breaches.add("column '" + name + "' is not in the contract"));
    }
    return breaches;
  }
}
