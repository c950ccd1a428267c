package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.TransformDefinition;
import dev.millrace.sql.function.Registry;
import dev.millrace.sql.statement.SqlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Path PAGE = Path.of("../../docs/sql.md");

  @Test
  void everyFunctionIsListed() throws IOException {
    assertThat(Files.readString(PAGE))
        .contains(Registry.names().stream().map(name -> "`" + name + "`").toList());
  }

  @Test
  void theSamplesDeclareTransforms() throws IOException {
    List<TransformDefinition> transforms =
        Pattern.compile("(?s)```sql\n(.*?)```")
            .matcher(Files.readString(PAGE))
            .results()
            .flatMap(sample -> SqlFile.read("sample.sql", sample.group(1)).stream())
            .toList();
    assertThat(transforms)
        .hasSizeGreaterThan(4)
        .flatExtracting(TransformDefinition::problems)
        .isEmpty();
  }
}
