package dev.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.RecordMapping;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.sql.SqlFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs a pipeline in a test. Datasets are held in memory, and every decision is the runtime's own:
 * what is current, what is incremental, checks, write modes and hooks.
 *
 * <pre>{@code
 * @RegisterExtension final PipelineKit shop = PipelineKit.of(Shop.class);
 * }</pre>
 *
 * <p>Each test starts with no datasets. The engine is {@code local}, unless the JUnit configuration
 * parameter or system property {@value #ENGINE} or {@link #onEngine} names another.
 */
public final class PipelineKit implements BeforeEachCallback, AfterEachCallback {
  /** The switch that moves every test to another engine, as in {@code -Dmillrace.engine=spark}. */
  public static final String ENGINE = "millrace.engine";

  private final Supplier<List<PipelineDefinition>> declare;

  /** What was set before the test, and so holds for each. */
  private final Setup shared = new Setup();

  private Setup setup = shared;
  private TestProject project;

  private PipelineKit(Supplier<List<PipelineDefinition>> declare) {
    this.declare = declare;
    project = new TestProject(declare);
  }

  /** For annotated classes, of which new objects are made for each run. */
  public static PipelineKit of(Class<?>... annotated) {
    return new PipelineKit(() -> PipelineDefinition.declaredBy(annotated));
  }

  public static PipelineKit of(PipelineDefinition... pipelines) {
    return new PipelineKit(() -> List.of(pipelines));
  }

  /** For a {@code .sql} file or a folder of them, and any annotated classes that they go with. */
  public static PipelineKit ofSql(String path, Class<?>... annotated) {
    SqlFiles files = SqlFiles.read(List.of(Path.of(path)));
    return new PipelineKit(() -> files.pipelines(annotated));
  }

  /** For a ready-made object, such as one whose hooks call a collaborator that the test watches. */
  public static PipelineKit ofObject(Object annotated) {
    return new PipelineKit(() -> List.of(PipelineDefinition.of(annotated)));
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    setup = shared.copy();
    if (setup.engine == null) {
      setup.engine = context.getConfigurationParameter(ENGINE).orElse(null);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    GivenFiles files = project.files;
    setup = shared;
    project = new TestProject(declare);
    files.close();
  }

  public PipelineKit onEngine(String name) {
    setup.engine = name;
    return this;
  }

  /** Sets a parameter for the following runs, as {@code --param} would. */
  public PipelineKit param(String name, Object value) {
    setup.params.put(name, value instanceof Enum<?> constant ? constant.name() : value.toString());
    return this;
  }

  /** Sets what {@code context.secret(name)} gives. The process's environment is not consulted. */
  public PipelineKit secret(String name, String value) {
    setup.secrets.put(name, value);
    return this;
  }

  /**
   * Fixes the time that frames, checks and {@code HISTORY} get in the following runs. Java's own
   * clock and Spark's in a native transform go on.
   */
  public PipelineKit clock(Instant now) {
    return clock(Clock.fixed(now, ZoneOffset.UTC));
  }

  /** As {@link #clock(Instant)}, with a clock that is read once for each run. */
  public PipelineKit clock(Clock clock) {
    setup.clock = clock;
    return this;
  }

  /** Adds an object for {@code context.resource}, or a {@code SparkSession} to run on. */
  public PipelineKit resource(Object resource) {
    setup.resources.add(resource);
    return this;
  }

  /** As {@link #given(String, Rows)}, with a {@linkplain Rows#table text table}. */
  public PipelineKit given(String name, String table) {
    return given(name, Rows.table(table));
  }

  /**
   * Sets or replaces the rows of a source, a dataset or an unstored result. The last is named
   * {@code transform}, or {@code transform.output} when there are several.
   */
  public PipelineKit given(String name, Rows rows) {
    project.store(setup, name, rows, WriteMode.OVERWRITE);
    return this;
  }

  /** As {@link #append(String, Rows)}, with a {@linkplain Rows#table text table}. */
  public PipelineKit append(String name, String table) {
    return append(name, Rows.table(table));
  }

  /** Adds rows, which the next run of an incremental transform gets as its added rows. */
  public PipelineKit append(String name, Rows rows) {
    project.store(setup, name, rows, WriteMode.APPEND);
    return this;
  }

  /**
   * Puts a file with this text into a source's folder, or changes the file of that name. Unlike
   * given rows, files are subject to the rules for files that change, move or disappear.
   *
   * @param name a relative path, whose extension tells the format, such as {@code 2024/01.csv}
   */
  public PipelineKit givenFile(String source, String name, String text) {
    project.storeFile(source, name, () -> new ByteArrayInputStream(text.getBytes(UTF_8)));
    return this;
  }

  /** As {@link #givenFile(String, String, String)}, with a copy of a file of any format. */
  public PipelineKit givenFile(String source, String name, Path original) {
    project.storeFile(source, name, () -> Files.newInputStream(original));
    return this;
  }

  /** Moves a given file within its source's folder. */
  public PipelineKit moveFile(String source, String name, String newName) {
    project.files.move(source, name, newName);
    return this;
  }

  /** Takes a given file away, as when it expires. */
  public PipelineKit removeFile(String source, String name) {
    project.files.remove(source, name);
    return this;
  }

  /**
   * Runs what the selectors name, or else every transform whose outputs were not given. A transform
   * that fails, fails the test.
   */
  public RunResult run(String... selectors) {
    return run(RunOptions.ALL.selecting(selectors));
  }

  /** As {@link #run(String...)}, such as for a forced run or a full refresh. */
  public RunResult run(RunOptions options) {
    return TestProject.requireSuccess(project.run(setup, options));
  }

  /** Runs, requires that a transform fails, and returns the first one's failure. */
  public Failure runToFailure(String... selectors) {
    return project.run(setup, RunOptions.ALL.selecting(selectors)).transforms().stream()
        .filter(transform -> transform.status() == Status.FAILED)
        .flatMap(transform -> Stream.ofNullable(transform.failure()))
        .findFirst()
        .orElseThrow(() -> new AssertionError("A transform was expected to fail, but none did."));
  }

  /** Starts assertions on a dataset, or on an unstored result of a transform that has run. */
  public RowsAssert assertThat(String name) {
    return RowsAssert.assertThatRows(rows(name));
  }

  /** Requires that the outputs of incremental transforms hold what a rebuild would now give. */
  public void assertIncrementalEqualsRebuild() {
    project.compareWithRebuild(setup);
  }

  /** The rows of a dataset, or of an unstored result of a transform that has run. */
  public MemorySource rows(String name) {
    return project.rows(setup, name);
  }

  /** As {@link #rows}, with each row as a record whose components name its columns. */
  public <R extends Record> List<R> records(String name, Class<R> type) {
    MemorySource rows = rows(name);
    return rows.read().toRows().stream().map(RecordMapping.of(type).reader(rows.schema())).toList();
  }

  /** How many rows each commit that changed the dataset wrote, such as a generator's batches. */
  public List<Long> commits(String alias) {
    return project.table(alias).history().stream()
        .filter(TableCommit::changesData)
        .map(commit -> commit.added().stream().mapToLong(DataFile::rows).sum())
        .toList();
  }

  /** What the transform and its hooks wrote with {@code context.log} in the last run. */
  public List<String> log(String transform) {
    return project.log(transform);
  }
}
