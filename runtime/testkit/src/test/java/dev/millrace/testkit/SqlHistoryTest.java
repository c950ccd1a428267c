package dev.millrace.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlHistoryTest {
  @Test
  void closesTheKeysThatASnapshotLacks(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("versions.sql"),
        """
        CREATE MATERIALIZED VIEW versions TBLPROPERTIES (
          millrace.mode = 'history', millrace.keys = 'id', millrace.orderBy = 'day', millrace.closeMissing = true)
        AS SELECT * FROM stock
        """);
    PipelineKit kit = PipelineKit.ofSql(folder.toString());

    kit.given("stock", "id | day\n1 | 1\n2 | 1");
    kit.run();
    kit.given("stock", "id | day\n1 | 2");
    kit.run();

    kit.assertThat("versions")
        .onColumns("id", "valid_to")
        .hasRows("id | valid_to\n1 | null\n2 | 2");
  }
}
