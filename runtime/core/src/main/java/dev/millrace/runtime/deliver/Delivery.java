package dev.millrace.runtime.deliver;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.sink.Holding;
import dev.millrace.runtime.sink.Receipt;
import dev.millrace.runtime.sink.Target;
import dev.millrace.runtime.sink.Targets;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** One version of a dataset on its way to one target. */
record Delivery(
    Target target, Holding holding, TableVersion table, Receipt receipt, Shipment shipment) {
  /** What went out, which is all rows if the changes did not fit. */
  record Sent(long rows, boolean incremental, String reason) {}

  /** Looks at the target, and decides. It changes nothing. */
  static Delivery decide(Sink sink, TableVersion table, Targets targets, boolean forced) {
    Receipt receipt =
        new Receipt(
            targets.sender(),
            sink.name(),
            sink.dataset().alias(),
            table.id(),
            table.version(),
            FileDigest.of(table.files()).toString(),
            table.schema(),
            keys(sink, table.schema()));
    Target target = targets.open(sink.spec());
    Holding holding = target.look();
    return new Delivery(
        target,
        holding,
        table,
        receipt,
        Shipment.decide(sink.spec(), holding, table, receipt, forced));
  }

  /** The sink's keys, as the dataset spells them. */
  static List<String> keys(Sink sink, Schema schema) {
    List<String> keys = new ArrayList<>();
    for (String key : sink.spec().keys()) {
      int column = schema.indexOf(key);
      if (column < 0) {
        throw new MillraceException(
            "The key '%s' is no column of %s%s."
                .formatted(key, sink.dataset(), Names.hint(key, schema.names())));
      }
      Type type = schema.type(column);
      if (type.kind().isNested() || type.kind().isFloating()) {
        throw new MillraceException(
            "The key '%s' is of type %s, by which a database cannot be relied on to find a row. Cast it, or choose other keys."
                .formatted(key, type));
      }
      keys.add(schema.field(column).name());
    }
    return keys;
  }

  Sent send(Evaluator engine) {
    String reason = shipment.reason();
    if (shipment instanceof Shipment.Changes changes) {
      try (BatchReader rows = read(changes, engine)) {
        OptionalLong applied = target.apply(holding, rows, receipt);
        if (applied.isPresent()) {
          return new Sent(applied.getAsLong(), true, reason);
        }
      }
      reason += ", and the changes did not fit the table's rows";
    }
    return new Sent(target.replace(holding, table.read(receipt.dataset()), receipt), false, reason);
  }

  private BatchReader read(Shipment.Changes changes, Evaluator engine) {
    Source came = table.read(receipt.dataset(), changes.came(), null);
    return changes.went().isEmpty()
        ? KeyedChanges.inserting(came)
        : KeyedChanges.between(
            table.read(receipt.dataset(), changes.went(), null), came, receipt.keys(), engine);
  }
}
