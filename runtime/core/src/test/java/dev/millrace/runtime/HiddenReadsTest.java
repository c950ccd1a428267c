package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Transform;
import dev.millrace.runtime.event.Status;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Native transforms whose SQL comes from outside their code, so that only Spark's plan can tell.
 */
class HiddenReadsTest {
  @TempDir Path folder;
  private TestProject project;

  @AfterEach
  void close() {
    project.close();
  }

  private TestProject querying(String query, Class<?> pipeline) {
    project = TestProject.onDelta(folder, project -> project.inMemory().param("query", query));
    return project.with(pipeline).write("raw/1.csv", "id", "1");
  }

  static final class Stored {
    @Transform
    @Output("out")
    Dataset<Row> t(@Input("raw") Dataset<Row> raw, @Param("query") String query) {
      raw.createOrReplaceTempView("raw");
      return raw.sparkSession().sql(query);
    }
  }

  static final class Upstream {
    @Transform
    Dataset<Row> rates(@Input("raw") Dataset<Row> raw, @Param("query") String query) {
      return raw.sparkSession().sql(query);
    }

    @Transform
    @Output("out")
    Dataset<Row> t(@Input(transform = "rates") Dataset<Row> rates) {
      return rates;
    }
  }

  static final class Collected {
    @Transform
    @Output("out")
    Dataset<Row> t(@Input("raw") Dataset<Row> raw, @Param("query") String query) {
      return raw.select(
          functions.lit(raw.sparkSession().sql(query).first().getString(0)).as("rate"));
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Stored.class, Upstream.class, Collected.class})
  void aFileThatIsNoInputIsReadAgain(Class<?> pipeline) {
    querying("select _c0 from csv.`" + folder.resolve("rates.csv") + "`", pipeline)
        .write("rates.csv", "19")
        .run();
    project.write("rates.csv", "7").run();

    assertThat(project.rows("out")).containsExactly("7");
  }

  @Test
  void theClockMakesItRun() {
    querying("select id, current_timestamp() at from raw", Stored.class).run();

    assertThat(project.run().transform("t").reason()).contains("it reads the clock");
  }

  @Test
  void aQueryOfItsInputsStaysCurrent() {
    querying("select id from raw where id in (select id from raw)", Stored.class).run();

    assertThat(project.run().transform("t").status()).isEqualTo(Status.CURRENT);
  }
}
