package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GivenFilesTest {
  @RegisterExtension final PipelineKit kit = PipelineKit.of(Archive.class);

  static final class Archive {
    @Transform
    @Incremental(allowRetention = true)
    @Output("archive")
    Frame archive(@Input("raw") Frame added) {
      return added;
    }
  }

  @Test
  void rowsOutliveTheirFile(@TempDir Path folder) throws IOException {
    kit.givenFile("raw", "1.csv", "id\n1\n").run();
    kit.removeFile("raw", "1.csv");
    kit.givenFile("raw", "2.csv", Files.writeString(folder.resolve("copied"), "id\n2\n")).run();

    kit.assertThat("archive").hasRows("id \n 1 \n 2");
    assertThatThrownBy(kit::assertIncrementalEqualsRebuild).hasMessageContaining("unexpected");
  }

  @Test
  void aFileThatIsSentAgainWithOtherRowsStopsTheRun() {
    kit.givenFile("raw", "1.csv", "id\n1\n").run();
    kit.givenFile("raw", "1.csv", "id\n22\n");

    assertThat(kit.runToFailure().message()).contains("1.csv");
    kit.assertThat("archive").hasRows("id \n 1");
  }

  @Test
  void aFileCanBeMoved() {
    kit.givenFile("raw", "1.csv", "id\n1\n").moveFile("raw", "1.csv", "done/1.csv").run();

    kit.assertThat("archive").hasRows("id \n 1");
    assertThatThrownBy(() -> kit.removeFile("raw", "1.csv"))
        .hasMessage("The source 'raw' has no file '1.csv'.");
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> kit.removeFile("raw", "1.csv"))
        .hasMessageContaining("Call givenFile first");
    assertThatThrownBy(() -> kit.givenFile("raw", "../1.csv", "id\n1\n"))
        .hasMessageContaining("is no name of a file within");
    assertThatThrownBy(() -> kit.append("raw", "id \n 1"))
        .hasMessageContaining("cannot be both a table and files");
  }
}
