package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Symbolic links in a source's folder. */
class LinksTest extends FolderFixture {

  @BeforeEach
  void writeFiles() {
    folder.write("in/may/m.csv", "n\n1\n");
    folder.write("outside/o.csv", "n\n2\n");
  }

  private void link(String name, String target) throws IOException {
    Files.createDirectories(path.resolve(name).getParent());
    Files.createSymbolicLink(path.resolve(name), Path.of(target));
  }

  private List<List<Object>> rows(String source) {
    return folder.rows(source, "fileColumn", "file");
  }

  @Test
  void aFileIsReadOnceUnderItsOwnName() throws IOException {
    link("in/may/latest.csv", "m.csv");
    link("in/current", "may");
    link("door", "in");
    for (String source : List.of("in", "door", "in/*/*.csv")) {
      assertThat(rows(source)).containsExactly(row(1L, "may/m.csv"));
    }
  }

  @Test
  void aLinkIsReadWhereItIsTheOnlyWayToItsFile() throws IOException {
    link("in/may/latest.csv", "m.csv");
    link("in/z.csv", "../outside/o.csv");
    assertThat(rows("in")).containsExactly(row(1L, "may/m.csv"), row(2L, "z.csv"));
    assertThat(rows("in/may/l*.csv")).containsExactly(row(1L, "latest.csv"));
  }

  @Test
  void aLinkToAListedLinkAddsNothing() throws IOException {
    link("in/z.csv", "../outside/o.csv");
    link("in/latest.csv", "z.csv");
    assertThat(rows("in")).containsExactly(row(1L, "may/m.csv"), row(2L, "z.csv"));
  }

  @Test
  void aLinkToAFolderAboveItIsNotFollowed() throws IOException {
    link("in/may/up", "..");
    link("in/self", ".");
    assertThat(rows("in")).containsExactly(row(1L, "may/m.csv"));
  }

  @Test
  void twoLinksToOneFileOutsideAreAnError() throws IOException {
    link("in/a.csv", "../outside/o.csv");
    link("in/b.csv", "../outside/o.csv");
    folder.refuses("in").hasMessageContainingAll("a.csv and ", "b.csv are the same file", "glob");
  }

  @Test
  void aLinkInAnotherPartitionIsAnError() throws IOException {
    folder.write("days/day=1/a.csv", "n\n1\n");
    link("days/latest", "day=1");
    assertThat(folder.rows("days")).containsExactly(row(1L, 1L));
    link("days/day=2/a.csv", "../day=1/a.csv");
    folder.refuses("days").hasMessageContainingAll("day=1/a.csv", "day=2/a.csv", "the same file");
  }

  @Test
  void aLinkToNothingIsAnErrorWhereTheSourceWouldReadIt() throws IOException {
    link("in/.#lock.csv", "nobody");
    link("in/june.csv", "gone.csv");
    folder.refuses("in").hasMessageContainingAll("june.csv is a link to gone.csv", "not exist");
    assertThat(rows("in/m*")).containsExactly(row(1L, "may/m.csv"));
  }
}
