package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Keeps the manual true. A Java block after {@code <!-- from: FILE -->} is an excerpt of that file.
 * Any other is a whole file, and after {@code <!-- project: FOLDER -->} it is previewed on that
 * project's sources.
 */
class DocumentationTest extends CommandTestBase {
  private static final Pattern JAVA_BLOCK =
      Pattern.compile("(?ms)(?:<!-- (from|project): (\\S+) -->\\s*)?^ *```java\\R(.*?)^ *```");
  private static final Pattern CODE = Pattern.compile("(?ms)^ *```.*?^ *```|`[^`\\n]*`");
  private static final Pattern LINK =
      Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");

  /** A sample cannot come with its reader's data. */
  private static final Pattern NEEDS_DATA =
      Pattern.compile("no source or dataset|no dataset has the id|has not been built|has no value");

  private static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Workspace.CHECKOUT);
        Stream<Path> docs = Files.walk(Workspace.CHECKOUT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  @TestFactory
  List<DynamicTest> javaBlocksAreRealCode() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page);
      Matcher block = JAVA_BLOCK.matcher(text);
      while (block.find()) {
        String place = page.getFileName() + ":" + text.substring(0, block.start(3)).lines().count();
        String code = block.group(3);
        Path named = block.group(2) == null ? null : Workspace.CHECKOUT.resolve(block.group(2));
        tests.add(
            "from".equals(block.group(1))
                ? dynamicTest(place, () -> checkExcerpt(place, code, named))
                : dynamicTest(place, () -> checkWholeFile(place, code, named)));
      }
    }
    return tests;
  }

  private static void checkExcerpt(String place, String code, Path file) throws IOException {
    Iterator<String> lines = Files.readAllLines(file).stream().map(String::strip).iterator();
    for (String wanted : code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList()) {
      boolean found = false;
      while (!found && lines.hasNext()) {
        found = lines.next().equals(wanted);
      }
      assertThat(found).as("%s: '%s' comes next in %s", place, wanted, file).isTrue();
    }
  }

  private void checkWholeFile(String place, String code, Path project) throws IOException {
    work.write("Sample.java", code);
    if (project != null) {
      work.millrace(
              "preview Sample.java --engine local --warehouse unused --config", project.toString())
          .exits(0);
      return;
    }
    JsonNode plan = work.millrace("plan Sample.java --json").json();
    if (plan.path("problems").isEmpty()) {
      assertThat(plan.path("error").asText()).as(place).matches("|There is no pipeline in .*");
    } else {
      assertThat(plan.get("problems").findValuesAsText("message"))
          .as(place)
          .allMatch(NEEDS_DATA.asPredicate());
    }
  }

  @Test
  void relativeLinksLeadSomewhere() throws IOException {
    List<String> dead = new ArrayList<>();
    for (Path page : pages()) {
      Matcher link = LINK.matcher(CODE.matcher(Files.readString(page)).replaceAll(""));
      while (link.find()) {
        Path file = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(file)
            || (link.group(2) != null && !anchors(file).contains(link.group(2)))) {
          dead.add(page.getFileName() + " " + link.group());
        }
      }
    }
    assertThat(dead).isEmpty();
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }
}
