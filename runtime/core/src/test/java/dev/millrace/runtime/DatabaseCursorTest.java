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
class DatabaseCursorTest extends ProjectTestBase {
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
    project =
        onDelta
            ? TestProject.onDelta(folder, builder -> builder.source("orders", orders))
            : TestProject.inMemory(folder, builder -> builder.source("orders", orders));
    project.with(copying("load", "orders").output("out").incremental()).run();
    assertThat(project.run().transform("load").status()).isEqualTo(Status.CURRENT);

    execute(
        "INSERT INTO orders VALUES (3, 10, 'tie'), (4, 9, 'late'); DELETE FROM orders WHERE id = 1");
    project.runUntilCrash(1, RunOptions.ALL);
    execute("INSERT INTO orders VALUES (5, 10, 'tie')");

    assertThat(project.run().transform("load").reason()).isEqualTo("orders gained 1 row");
    assertThat(project.rows("out"))
        .containsExactly("1|1|a", "2|10|b", "3|10|tie", "4|9|late", "5|10|tie");
  }

  @Test
  void aMergeTakesUpdatesAndAnOverwriteSeesDeletions() throws SQLException {
    project = TestProject.inMemory(folder, builder -> builder.source("orders", orders));
    project
        .with(
            Transforms.keyed("orders", "merged", WriteMode.MERGE, KeySpec.of("id")).incremental(),
            copying("copy", "orders").output("copy"))
        .run();

    execute("UPDATE orders SET note = 'new' WHERE id = 2; DELETE FROM orders WHERE id = 1");
    project.run();

    assertThat(project.rows("merged")).containsExactly("1|1|a", "2|10|new");
    assertThat(project.rows("copy")).containsExactly("2|10|new");
  }

  @Test
  void aCursorThatGoesBackStops() throws SQLException {
    project = TestProject.inMemory(folder, builder -> builder.source("orders", orders));
    project.with(copying("load", "orders").output("out").incremental()).run();
    execute("DELETE FROM orders WHERE id = 2");

    assertThat(project.stop("load")).contains("its cursor went back to 1", "--keep-rows");
    project.run(TestProject.named("load").keepingRows());
    execute("INSERT INTO orders VALUES (3, 2, 'c')");
    project.run();

    assertThat(project.rows("out")).containsExactly("1|1|a", "2|10|b", "3|2|c");
  }
}
