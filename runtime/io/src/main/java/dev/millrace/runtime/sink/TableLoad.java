package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Field;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Replaces all rows of a table, and commits. A table that can hold them is kept, with its indexes
 * and grants. Any other is made anew.
 */
final class TableLoad {
  private final Ledger ledger;
  private final Session session;
  private final Dialect dialect;
  private final TableName table;
  private final Receipt receipt;

  TableLoad(Ledger ledger, Receipt receipt) {
    this.ledger = ledger;
    this.session = ledger.session();
    this.dialect = ledger.dialect();
    this.table = ledger.table();
    this.receipt = receipt;
  }

  long replace(Holding found, BatchReader rows) throws SQLException, IOException {
    boolean exists = !(found instanceof Holding.Nothing);
    Optional<List<Field>> missing = exists ? columnsToAdd(found) : Optional.empty();
    long count = missing.isPresent() ? refill(missing.get(), rows) : remake(exists, rows);
    session.connection().commit();
    return count;
  }

  /** The columns that the table lacks, unless adding them is not enough. */
  private Optional<List<Field>> columnsToAdd(Holding found) throws SQLException {
    List<String> present = session.columns(table);
    List<Field> fields = receipt.schema().fields();
    List<Field> missing = fields.stream().filter(field -> !present.contains(field.name())).toList();
    boolean fits =
        found instanceof Holding.Delivery delivery
            ? delivery.receipt().keys().equals(receipt.keys())
                && fields.containsAll(delivery.receipt().schema().fields())
            : missing.isEmpty()
                && (receipt.keys().isEmpty() || primaryKey().equals(Set.copyOf(receipt.keys())));
    return fits && dialect.isTransactional(session, table)
        ? Optional.of(missing)
        : Optional.empty();
  }

  private long refill(List<Field> missing, BatchReader rows) throws SQLException, IOException {
    for (Field field : missing) {
      session.execute("ALTER TABLE " + session.quoted(table) + " ADD COLUMN " + definition(field));
    }
    // After TRUNCATE, a reader whose transaction began earlier would find no rows at all.
    session.execute("DELETE FROM " + session.quoted(table));
    return fill(table, ledger.mark().orElseThrow(), rows);
  }

  private long remake(boolean exists, BatchReader rows) throws SQLException, IOException {
    if (exists) {
      requireNoReferences();
    }
    String mark = Ledger.newMark();
    TableName holder = dialect.hasTransactionalDdl() ? table : scratch("new");
    session.execute("DROP TABLE IF EXISTS " + session.quoted(holder));
    dialect.create(session, holder, definitions(), Ledger.comment(mark));
    long count = fill(holder, mark, rows);
    if (!holder.equals(table)) {
      swap(holder, exists);
    }
    ledger.forgetAllBut(mark);
    return count;
  }

  private long fill(TableName holder, String mark, BatchReader rows)
      throws SQLException, IOException {
    long count = dialect.load(session, holder, receipt, rows);
    ledger.file(mark, receipt, holder);
    return count;
  }

  /** The rename is one step, and brings the new receipt into force by its mark. */
  private void swap(TableName draft, boolean exists) throws SQLException {
    String old = session.quoted(scratch("old"));
    session.connection().commit();
    session.execute("DROP TABLE IF EXISTS " + old);
    session.execute(
        "RENAME TABLE "
            + (exists ? session.quoted(table) + " TO " + old + ", " : "")
            + session.quoted(draft)
            + " TO "
            + session.quoted(table));
    session.execute("DROP TABLE IF EXISTS " + old);
  }

  /** The same in each run, so that the next one clears what a killed one left. */
  private TableName scratch(String use) {
    return table.sibling("millrace_" + use + "_" + ledger.key().substring(0, 32));
  }

  private String definitions() throws SQLException {
    StringJoiner definitions = new StringJoiner(", ");
    for (Field field : receipt.schema().fields()) {
      definitions.add(definition(field));
    }
    if (!receipt.keys().isEmpty()) {
      definitions.add("PRIMARY KEY (" + session.list(receipt.keys(), "", ", ") + ")");
    }
    return definitions.toString();
  }

  private String definition(Field field) throws SQLException {
    return session.quoted(field.name())
        + " "
        + dialect.columnType(
            field.type(), receipt.keys().contains(field.name()) ? receipt.keys().size() : 0);
  }

  private Set<String> primaryKey() throws SQLException {
    return values(
        session.connection().getMetaData().getPrimaryKeys(catalog(), table.schema(), table.name()),
        "COLUMN_NAME");
  }

  private void requireNoReferences() throws SQLException {
    Set<String> referring =
        values(
            session
                .connection()
                .getMetaData()
                .getExportedKeys(catalog(), table.schema(), table.name()),
            "FKTABLE_NAME");
    if (!referring.isEmpty()) {
      throw new MillraceException(
          "The table %s must be made anew for these columns and keys, but %s has a foreign key to it. Drop that key first."
              .formatted(table, String.join(", ", referring)));
    }
  }

  private @Nullable String catalog() {
    return dialect instanceof MySql ? table.schema() : null;
  }

  private static Set<String> values(ResultSet result, String column) throws SQLException {
    try (result) {
      Set<String> values = new TreeSet<>();
      while (result.next()) {
        values.add(result.getString(column));
      }
      return values;
    }
  }
}
