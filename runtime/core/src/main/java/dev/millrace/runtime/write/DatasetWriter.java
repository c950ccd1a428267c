package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.not;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.maintain.EqualRows;
import dev.millrace.runtime.store.DataFiles;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Warehouse;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stages the changes to one dataset. Nothing that it writes is seen before a manifest has it. */
final class DatasetWriter {
  /**
   * Files that are ready to be committed.
   *
   * @param change null when the table stays as it is
   * @param rows how many are new
   */
  record Write(@Nullable TableChange change, long rows, Schema schema, Supplier<Frame> staged) {
    List<DataFile> removed() {
      return change == null ? List.of() : change.remove();
    }
  }

  private static final String FILE = "__file";

  private final Warehouse warehouse;
  private final FrameEngine engine;
  private final DatasetName name;
  private final Consumer<Manifest> commit;
  private final List<StagedWrite> uncommitted = new ArrayList<>();
  private final DatasetState found;
  private @Nullable DatasetState state;
  private boolean cleared;

  /** {@code commit} is for a change of types, which comes before the rows that need it. */
  DatasetWriter(
      Warehouse warehouse, FrameEngine engine, DatasetState found, Consumer<Manifest> commit) {
    this.warehouse = warehouse;
    this.engine = engine;
    this.name = found.name();
    this.found = found;
    this.state = found;
    this.commit = commit;
  }

  DatasetName name() {
    return name;
  }

  DatasetState state() {
    if (state == null) {
      state = warehouse.state(name);
    }
    return state;
  }

  boolean wasFoundIntact() {
    return found.isIntact();
  }

  /** The table that commits go to. An inherited one that is being replaced is not there yet. */
  DatasetState own() {
    return state().inherited() ? DatasetState.absent(name) : state();
  }

  /** Makes the next write replace whatever the table has. */
  void clear() {
    cleared = true;
  }

  boolean isCleared() {
    return cleared;
  }

  /** The version that the next write adds to, if there is one. */
  Optional<TableVersion> base() {
    return Optional.ofNullable(state().table()).filter(table -> !cleared);
  }

  /** The rows of {@link #base}. */
  Optional<Frame> rows() {
    return base().map(base -> read(base, base.files()));
  }

  /** The rows with all columns of the dataset, whose own are first made wide enough for them. */
  Frame fit(Frame rows) {
    Schema schema = widenFor(rows, rows.schema());
    return Frames.isKnownEmpty(rows)
        ? Frames.over(rows, Frames.emptyPlan(schema))
        : Frames.conform(rows, schema);
  }

  /** The dataset's columns once it holds {@code columns} of these rows. */
  Schema widenFor(Frame rows, Schema columns) {
    TableVersion base = base().orElse(null);
    if (base == null) {
      return columns;
    }
    Schema grown = SchemaGrowth.of(name, base, columns);
    for (Field field : rows.schema().fields()) {
      int index = grown.indexOf(field.name());
      if (index >= 0
          && SchemaGrowth.mayRound(field.type(), grown.type(index))
          && rows.filter(
                      not(
                          col(field.name())
                              .between(-SchemaGrowth.LARGEST_EXACT, SchemaGrowth.LARGEST_EXACT)))
                  .limit(1)
                  .count()
              > 0) {
        throw SchemaGrowth.rounding(name, field.name());
      }
    }
    Schema wider = new Schema(grown.fields().subList(0, base.schema().size()));
    if (!wider.equals(base.schema())) {
      // The rows stay the same, so readers see no change of data and go on.
      Frame stored = read(base, base.files());
      StagedWrite staged = write(retyped(stored, wider), base.partitionBy(), true);
      TableChange change =
          new TableChange(
              base.version(),
              TableChange.Operation.REWRITE,
              staged.files(),
              base.files(),
              staged.layout());
      Manifest manifest = new Manifest(List.of(state().amended(change, build -> build)));
      uncommitted.remove(staged);
      state = null;
      commit.accept(manifest);
    }
    return grown;
  }

  /** A column that cannot be widened has only nulls, and may have no cast to its new type. */
  private static Frame retyped(Frame stored, Schema schema) {
    String[] empty =
        stored.schema().fields().stream()
            .filter(
                field ->
                    !SchemaGrowth.widens(field.type(), schema.type(schema.indexOf(field.name()))))
            .map(Field::name)
            .toArray(String[]::new);
    return Frames.conform(stored.withColumn(FILE, lit(true)).drop(empty), schema);
  }

  /** Rewrites only the files that hold a row to take out. A new table gets {@code partitionBy}. */
  Write stage(Revision revision, List<String> partitionBy, TableChange.Operation ifRewritten) {
    TableVersion base = base().orElse(null);
    Frame insert = revision.insert();
    List<DataFile> touched = base == null ? List.of() : touchedFiles(revision, base);
    if (base != null
        && touched.isEmpty()
        && Frames.isKnownEmpty(insert)
        && insert.schema().equals(base.schema())) {
      return new Write(null, 0, base.schema(), () -> insert);
    }
    Frame rows = revision.after(base == null || touched.isEmpty() ? null : read(base, touched));
    Schema schema = rows.schema();
    StagedWrite staged =
        write(
            rows,
            base != null
                ? base.partitionBy()
                : partitionBy.stream()
                    .map(column -> schema.field(schema.indexOf(column)).name())
                    .toList(),
            base == null);
    TableVersion table = own().table();
    List<DataFile> remove = base == null && table != null ? table.files() : touched;
    TableChange change =
        new TableChange(
            own().version(),
            base == null
                ? TableChange.Operation.OVERWRITE
                : touched.isEmpty() ? TableChange.Operation.APPEND : ifRewritten,
            staged.files(),
            remove,
            staged.layout());
    return new Write(
        staged.files().isEmpty() && remove.isEmpty() && staged.layout() == null ? null : change,
        touched.isEmpty()
            ? staged.files().stream().mapToLong(DataFile::rows).sum()
            : insert.count(),
        schema,
        () -> engine.frame(name.alias(), staged.rows()));
  }

  Write stage(Revision revision) {
    return stage(revision, List.of(), TableChange.Operation.MERGE);
  }

  /** A write of no rows, unless there is no table and so no schema to make one with. */
  Optional<Write> stageNothing() {
    return Optional.ofNullable(state().table())
        .map(
            table ->
                stage(
                    Revision.adding(engine.frame(name.alias(), Frames.emptyPlan(table.schema()))),
                    table.partitionBy(),
                    TableChange.Operation.MERGE));
  }

  /** The write of these rows, or one of none if it would replace the stored rows by the same. */
  Write unlessEqual(Write write, Frame rows) {
    TableVersion table = own().table();
    TableChange change = write.change();
    if (!cleared
        || table == null
        || change == null
        || !table.schema().equals(write.schema())
        || !EqualRows.inFiles(table, change.add(), rows.plan())) {
      return write;
    }
    discardUncommitted();
    cleared = false;
    return stageNothing().orElseThrow();
  }

  /** The dataset's rows as they would be after a write. */
  Frame after(Write write) {
    Frame staged = write.staged().get();
    return base()
        .map(
            base ->
                staged.union(
                    Frames.conform(
                        read(base, DataFiles.minus(base.files(), write.removed())),
                        write.schema())))
        .orElse(staged);
  }

  /** Called when what is staged is offered to a commit, which may land even if it fails. */
  void handOver() {
    uncommitted.clear();
    cleared = false;
    state = null;
  }

  /** Looks at the dataset again, after a commit that staged nothing. */
  void refresh() {
    state = null;
  }

  void discardUncommitted() {
    uncommitted.forEach(StagedWrite::discard);
    uncommitted.clear();
  }

  private StagedWrite write(Frame rows, List<String> partitionBy, boolean replacesSchema) {
    engine.requireSupport(rows.plan());
    DatasetStore store = warehouse.store();
    StagedWrite staged =
        store
            .materializer(engine::engine)
            .stage(
                rows.plan(),
                new WriteTarget(store.uri(name), own().version(), partitionBy, replacesSchema));
    uncommitted.add(staged);
    return staged;
  }

  private List<DataFile> touchedFiles(Revision revision, TableVersion base) {
    if (revision.evictions().isEmpty() || base.files().isEmpty()) {
      return List.of();
    }
    Frame located =
        Frames.conform(
            engine.frame(name.alias(), new Plan.Scan(base.read(name.alias(), base.files(), FILE))),
            revision.insert().schema().plus(List.of(new Field(FILE, Type.STRING))));
    Frame paths =
        revision.evictions().stream()
            .map(eviction -> eviction.from(located).select(col(FILE)))
            .reduce(Frame::union)
            .orElseThrow();
    Set<Object> touched =
        Frames.rows(paths.distinct()).stream().map(row -> row.get(0)).collect(Collectors.toSet());
    return base.files().stream().filter(file -> touched.contains(file.path())).toList();
  }

  private Frame read(TableVersion version, List<DataFile> files) {
    return engine.frame(name.alias(), new Plan.Scan(version.read(name.alias(), files, null)));
  }
}
