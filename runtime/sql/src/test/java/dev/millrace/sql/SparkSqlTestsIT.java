package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.CompileException;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Frame;
import java.net.JarURLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Runs the SQL tests in Spark's test artifact, and compares with the answers recorded there. {@code
 * -Dmillrace.engine=spark} runs them on that engine, and {@code -Dmillrace.files=REGEX} picks
 * files.
 */
class SparkSqlTestsIT {
  private static final String ENGINE = System.getProperty("millrace.engine", "local");
  private static final Pattern FILES =
      Pattern.compile(
          System.getProperty(
              "millrace.files",
              "(?!cte-(non)?legacy|cte-command|join-nearest-by|grouping_set_)"
                  + "((\\w+-)?join|group|having|count|cte|subquery/|window|qualify|union|except|intersect|order-by|limit|null-|pivot|unpivot|selectExcept|inline-table|table-aliases|column-resolution|alias-resolution|name-precedence)[^.]*"));

  /**
   * The queries whose recorded rows cannot be the measure, by a part of their text, each with a
   * pattern for the rows that are right.
   */
  private static final Map<String, String> OTHER_ROWS =
      Map.of(
          // With no ORDER BY, either row may be the one that is left.
          "in (select y1 from y limit 1 offset 2)", "1,1|2,2",
          "in (select y1 from y offset 2)", "1,1|2,2",
          // Spark drops this ORDER BY. The least t2c is null, which equals nothing.
          "t2c FROM t2 WHERE t1b < t1d ORDER BY t2c LIMIT 1)", "",
          // Spark gives false for IN here, though the subquery has a null.
          "t1.t1c + 10 IN (SELECT t2c + 2 FROM t2) AS v3",
              "NULL,-40,-20,NULL,0,4;8,-20,-20,true,2,2;12,20,-20,NULL,2,2;16,40,-40,NULL,4,4",
          // The timestamps were recorded in the zone of Los Angeles.
          "RANGE INTERVAL '5' DAY PRECEDING) AS mean",
              ".*1,2,2.5,2017-08-02,2017-08-06 06:13:20,a,1.5.*");

  private final List<String> wrong = new ArrayList<>();
  private final List<String> refused = new ArrayList<>();
  private final List<String> alsoAnswered = new ArrayList<>();
  private int right;
  private int unspecified;

  @Test
  void noAnswerIsWrongAndFewQueriesAreRefused() throws Exception {
    var artifact =
        (JarURLConnection)
            getClass().getResource("/sql-tests/results/cte.sql.out").openConnection();
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(artifact.getJarFileURL().toURI()));
        Stream<Path> files = Files.walk(jar.getPath("/sql-tests/results"))) {
      for (Path file :
          files.filter(path -> path.toString().endsWith(".sql.out")).sorted().toList()) {
        String name =
            jar.getPath("/sql-tests/results").relativize(file).toString().replace(".sql.out", "");
        if (FILES.matcher(name).matches()) {
          run(RecordedQuery.read(name, Files.readString(file)));
        }
      }
    }
    int total = right + unspecified + wrong.size() + refused.size();
    System.out.printf(
        "Of %d queries that Spark answers: %d the same, %d with another right answer, %d refused, %d wrong%n",
        total, right, unspecified, refused.size(), wrong.size());
    Files.write(Path.of("target/spark-sql-refused.txt"), refused);
    Files.write(Path.of("target/spark-sql-also-answered.txt"), alsoAnswered);
    Files.write(Path.of("target/spark-sql-wrong.txt"), wrong);
    assertThat(wrong).isEmpty();
    assertThat(right).isPositive().isGreaterThanOrEqualTo(total * 9 / 10);
  }

  private void run(List<RecordedQuery> statements) {
    RecordedSession session = new RecordedSession(ENGINE);
    for (RecordedQuery query : statements) {
      if (!session.setUp(query) && session.hasDefaultSettings()) {
        try {
          judge(query, session.query(query.text()));
        } catch (CompileException e) {
          if (query.answered()) {
            refused.add(e.mistakes().get(0).message() + " <- " + query);
          }
        } catch (RuntimeException | StackOverflowError e) {
          if (query.answered() || !(e instanceof DataException)) {
            wrong.add(query + " -> " + e + " at " + e.getStackTrace()[0]);
          }
        }
      }
    }
  }

  private static String text(Frame frame) {
    return Engines.rows(frame).stream()
        .map(row -> SparkText.row(row, frame.schema()).replace('\t', ','))
        .collect(Collectors.joining(";"));
  }

  private void judge(RecordedQuery query, Frame frame) {
    if (!query.answered()) {
      int rows = Engines.rows(frame).size();
      (query.failedOnRows() ? wrong : alsoAnswered)
          .add(
              query
                  + " -> "
                  + rows
                  + " rows, not "
                  + query.output().replaceAll("(?s).*\"errorClass\" : \"([^\"]*).*", "$1"));
      return;
    }
    Optional<String> difference = query.difference(frame);
    if (difference.isEmpty()) {
      right++;
    } else if (OTHER_ROWS.keySet().stream()
        .anyMatch(
            part -> query.toString().contains(part) && text(frame).matches(OTHER_ROWS.get(part)))) {
      unspecified++;
    } else {
      wrong.add(query + " -> " + difference.get());
    }
  }
}
