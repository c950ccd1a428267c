package dev.millrace.engine.spark.delta;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.TableChange.Operation;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.value.SparkTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table that is written through the materializer and read by plain Spark and Delta. */
final class TestTable {
  final Path folder;
  final List<DataFile> files = new ArrayList<>();
  long version = Materializer.NO_TABLE;

  private final Engine<?> engine;

  TestTable(Engine<?> engine, Path folder) {
    this.engine = engine;
    this.folder = folder;
  }

  URI uri() {
    return folder.toUri();
  }

  StagedWrite stage(Plan rows, boolean replacesSchema, String... partitionBy) {
    return engine
        .materializer()
        .orElseThrow()
        .stage(rows, new WriteTarget(uri(), version, List.of(partitionBy), replacesSchema));
  }

  TestTable overwrite(Plan rows, String... partitionBy) {
    return commit(Operation.OVERWRITE, stage(rows, true, partitionBy), files);
  }

  TestTable append(Plan rows, String... partitionBy) {
    return commit(Operation.APPEND, stage(rows, false, partitionBy), List.of());
  }

  TestTable commit(Operation operation, StagedWrite staged, List<DataFile> remove) {
    return commit(new TableChange(version, operation, staged.files(), remove, staged.layout()));
  }

  TestTable commit(TableChange change) {
    Materializer materializer = engine.materializer().orElseThrow();
    materializer.check(uri(), change);
    assertThat(materializer.commit(uri(), change)).isEqualTo(++version);
    files.removeAll(change.remove());
    files.addAll(change.add());
    return this;
  }

  /** Goes back to an earlier version, which had these files. */
  TestTable restore(long earlier, List<DataFile> itsFiles) {
    return commit(
        new TableChange(
            version,
            Operation.RESTORE,
            itsFiles.stream().filter(file -> !files.contains(file)).toList(),
            files.stream().filter(file -> !itsFiles.contains(file)).toList(),
            engine.materializer().orElseThrow().layoutAt(uri(), earlier)));
  }

  /** Runs a statement as another writer, with {@code %s} for the table. It makes one version. */
  TestTable sql(String statement) {
    String name = "delta.`" + folder.toString().replace("`", "``") + "`";
    engine.resource(SparkSession.class).orElseThrow().sql(statement.replace("%s", name));
    version++;
    return this;
  }

  Dataset<Row> load() {
    return engine
        .resource(SparkSession.class)
        .orElseThrow()
        .read()
        .format("delta")
        .load(folder.toString());
  }

  List<List<Object>> rows() {
    Dataset<Row> rows = load();
    return engine.rows(new Plan.Held(rows, SparkTypes.fromSpark(rows.schema()))).toRows();
  }

  /** The actions of one kind in a version's commit. */
  List<JsonNode> actions(long at, String kind) {
    try {
      List<JsonNode> actions = new ArrayList<>();
      for (String line : Files.readAllLines(logFile(at, "json"))) {
        Optional.ofNullable(new ObjectMapper().readTree(line).get(kind)).ifPresent(actions::add);
      }
      return actions;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path logFile(long at, String extension) {
    return folder.resolve(String.format(Locale.ROOT, "_delta_log/%020d.%s", at, extension));
  }

  List<Path> parquetFiles() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.getFileName().toString().startsWith("part-")).toList();
    }
  }
}
