package dev.millrace.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.storage.Sha256;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A table's receipt, which lies in {@code millrace_deliveries} beside it and so commits with its
 * rows. A table that a sink makes has a mark in its comment, and the receipt is filed under that
 * mark, so that it never vouches for another table of the same name.
 */
record Ledger(Session session, Dialect dialect, TableName table) {
  static final String NAME = "millrace_deliveries";

  /** Of a table that was taken over as it was. */
  private static final String NO_MARK = "none";

  private static final Pattern MARK = Pattern.compile("millrace:([0-9a-f-]{36})");

  static String newMark() {
    return UUID.randomUUID().toString();
  }

  static String comment(String mark) {
    return "Delivered by Millrace, which knows it by millrace:" + mark;
  }

  /** The table's mark, unless there is no such table. */
  Optional<String> mark() throws SQLException {
    return dialect
        .comment(session, table)
        .map(
            comment ->
                MARK.matcher(comment)
                    .results()
                    .map(match -> match.group(1))
                    .findFirst()
                    .orElse(NO_MARK));
  }

  Holding holding() throws SQLException, IOException {
    Optional<String> mark = mark();
    if (mark.isEmpty()) {
      return new Holding.Nothing();
    }
    Optional<String> filed =
        exists()
            ? session.find(
                "SELECT receipt FROM " + quoted() + " WHERE table_key = ? AND mark = ?",
                key(),
                mark.get())
            : Optional.empty();
    if (filed.isEmpty()) {
      return new Holding.Foreign();
    }
    StoredJson json = StoredJson.of(filed.get().getBytes(UTF_8), NAME);
    return new Holding.Delivery(Receipt.of(json), json.flag("hasRows") == hasRows(table));
  }

  /** Where making a table commits, this must come before any other change. */
  void create() throws SQLException {
    if (!exists()) {
      dialect.create(
          session,
          table.sibling(NAME),
          "table_key VARCHAR(64) NOT NULL, mark VARCHAR(36) NOT NULL, table_name TEXT NOT NULL, receipt %s NOT NULL, PRIMARY KEY (table_key, mark)"
              .formatted(dialect.columnType(Type.STRING, 0)),
          "What Millrace has delivered to the tables beside this one");
    }
  }

  /** Files the receipt for the rows in {@code holder}, which is the table or is about to be. */
  void file(String mark, Receipt receipt, TableName holder) throws SQLException {
    Map<String, Object> fields = receipt.fields();
    fields.put("hasRows", hasRows(holder));
    session.update("DELETE FROM " + quoted() + " WHERE table_key = ? AND mark = ?", key(), mark);
    session.update(
        "INSERT INTO " + quoted() + " (table_key, mark, table_name, receipt) VALUES (?, ?, ?, ?)",
        key(),
        mark,
        table.name(),
        new String(StoredJson.toBytes(fields), UTF_8));
  }

  void forgetAllBut(String mark) throws SQLException {
    session.update("DELETE FROM " + quoted() + " WHERE table_key = ? AND mark <> ?", key(), mark);
  }

  /** A hash, which no collation takes for another name's. */
  String key() {
    return Sha256.of(table.name());
  }

  private boolean exists() throws SQLException {
    return dialect.comment(session, table.sibling(NAME)).isPresent();
  }

  private boolean hasRows(TableName holder) throws SQLException {
    return session.find("SELECT 1 FROM " + session.quoted(holder) + " LIMIT 1").isPresent();
  }

  private String quoted() throws SQLException {
    return session.quoted(table.sibling(NAME));
  }
}
