package dev.millrace.runtime;

import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.KeySpec;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.source.SourceSpec;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table with a cursor is an incremental input. */
class DatabaseCursorTest extends RigFixture {
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final SourceSpec orders =
      SourceSpec.of(url).with("table", "orders").with("cursor", "seen").with("lookback", 2);
  private Connection connection;

  @BeforeEach
  void createTable() throws SQLException {
    connection = DriverManager.getConnection(url);
    execute(
        "CREATE TABLE orders (id INT PRIMARY KEY, seen INT, note VARCHAR); INSERT INTO orders VALUES (1, 1, 'a'), (2, 10, 'b')");
  }

  @AfterEach
  void dropTable() throws SQLException {
    connection.close();
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tiesAndLateRowsAreStoredOnceThroughACrash(boolean onDelta) throws SQLException {
    rig =
        onDelta
            ? Rig.onDelta(folder, builder -> builder.source("orders", orders))
            : Rig.inMemory(folder, builder -> builder.source("orders", orders));
    rig.with(copying("load", "orders").output("out").incremental()).run();
    assertThat(rig.run().transform("load").status()).isEqualTo(Status.CURRENT);

    execute(
        "INSERT INTO orders VALUES (3, 10, 'tie'), (4, 9, 'late'); DELETE FROM orders WHERE id = 1");
    rig.runUntilCrash(1, RunOptions.ALL);
    execute("INSERT INTO orders VALUES (5, 10, 'tie')");

    assertThat(rig.run().transform("load").reason()).isEqualTo("orders gained 1 row");
    assertThat(rig.rows("out"))
        .containsExactly("1|1|a", "2|10|b", "3|10|tie", "4|9|late", "5|10|tie");
  }

  @Test
  void aMergeTakesUpdatesAndAnOverwriteSeesDeletions() throws SQLException {
    rig = Rig.inMemory(folder, builder -> builder.source("orders", orders));
    rig.with(
            Transforms.keyed("orders", "merged", WriteMode.MERGE, KeySpec.of("id")).incremental(),
            copying("copy", "orders").output("copy"))
        .run();

    execute("UPDATE orders SET note = 'new' WHERE id = 2; DELETE FROM orders WHERE id = 1");
    rig.run();

    assertThat(rig.rows("merged")).containsExactly("1|1|a", "2|10|new");
    assertThat(rig.rows("copy")).containsExactly("2|10|new");
  }

  @Test
  void aCursorThatGoesBackStops() throws SQLException {
    rig = Rig.inMemory(folder, builder -> builder.source("orders", orders));
    rig.with(copying("load", "orders").output("out").incremental()).run();
    execute("DELETE FROM orders WHERE id = 2");

    assertThat(rig.stop("load")).contains("its cursor went back to 1", "--keep-rows");
    rig.run(Rig.named("load").keepingRows());
    execute("INSERT INTO orders VALUES (3, 2, 'c')");
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1|1|a", "2|10|b", "3|2|c");
  }
}
