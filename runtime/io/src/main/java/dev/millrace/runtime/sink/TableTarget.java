package dev.millrace.runtime.sink;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A database table, which each delivery changes in one transaction. */
record TableTarget(Server server, String name, SourceTables sources) implements Target {
  @FunctionalInterface
  private interface Change<T> {
    T make(Ledger ledger) throws SQLException, IOException;
  }

  @Override
  public String identity() {
    return server.url() + " " + name;
  }

  @Override
  public Holding look() {
    if (server.file().filter(Files::notExists).isPresent()) {
      return new Holding.Nothing();
    }
    return server.connect(
        false,
        session -> {
          Ledger ledger = ledger(session);
          sources.requireUnread(server, session, ledger.table());
          return ledger.holding();
        });
  }

  @Override
  public long replace(Holding found, Source rows, Receipt receipt) {
    receipt.schema().names().forEach(server.dialect()::requireName);
    return change(
        found,
        ledger -> {
          try (BatchReader batches = checked(rows.read(), receipt)) {
            return new TableLoad(ledger, receipt).replace(found, batches);
          }
        });
  }

  @Override
  public OptionalLong apply(Holding found, BatchReader changes, Receipt receipt) {
    return change(
        found,
        ledger -> {
          try {
            OptionalLong count =
                new RowStatements(ledger.session(), server.dialect(), ledger.table(), receipt)
                    .apply(checked(changes, receipt));
            if (count.isPresent()) {
              ledger.file(ledger.mark().orElseThrow(), receipt, ledger.table());
              ledger.session().connection().commit();
            }
            return count;
          } catch (SQLException e) {
            if (server.dialect().isViolation(e)) {
              return OptionalLong.empty();
            }
            throw e;
          }
        });
  }

  /**
   * The commit of a killed run may land after {@link #look}, so that is repeated under the lock.
   */
  private <T> T change(Holding found, Change<T> change) {
    try {
      for (Path file : server.file().stream().toList()) {
        Files.createDirectories(requireNonNull(file.getParent()));
      }
    } catch (IOException e) {
      throw new MillraceException("Cannot make the database's folder: " + e, e);
    }
    return server.connect(
        true,
        session -> {
          Ledger ledger = ledger(session);
          server.dialect().lock(session, ledger.table());
          if (!ledger.holding().equals(found)) {
            throw new MillraceException(
                "Someone else changed the table "
                    + ledger.table()
                    + " as the delivery began. Run again.");
          }
          ledger.create();
          return change.make(ledger);
        });
  }

  private Ledger ledger(Session session) throws SQLException {
    TableName table = TableName.of(name, server.dialect().defaultSchema(session));
    if (table.schema().isEmpty()) {
      throw new MillraceException(
          "The connection has no schema of its own. Write the table as SCHEMA." + name + ".");
    }
    if (table.name().equalsIgnoreCase(Ledger.NAME)) {
      throw new MillraceException(
          "The table " + table + " is where sinks keep their receipts. Choose another.");
    }
    Stream.of(table.schema(), table.name()).forEach(server.dialect()::requireName);
    return new Ledger(session, server.dialect(), table);
  }

  /** Some databases would make up a value for a key that is null. */
  private static BatchReader checked(BatchReader rows, Receipt receipt) {
    return new Interruptible(
        rows,
        batch -> {
          for (String key : receipt.keys()) {
            if (IntStream.range(0, batch.rows())
                .anyMatch(batch.column(receipt.schema().indexOf(key))::isNull)) {
              throw new MillraceException(
                  "The key '%s' is null in a row of %s. Choose other keys, or leave such rows out."
                      .formatted(key, receipt.dataset()));
            }
          }
        });
  }
}
