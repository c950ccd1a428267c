package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.KeptBatch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A version of a table in memory.
 *
 * @param lastCommit the last version that came from {@link Materializer#commit}
 * @param contents the rows of every data file, by path
 */
record MemoryTable(
    String id,
    Layout layout,
    Map<String, String> properties,
    List<DataFile> files,
    TableCommit commit,
    long lastCommit,
    @Nullable MemoryTable before,
    Map<String, MemorySource> contents)
    implements TableVersion {

  /** As text, this is the partition columns and then the schema. */
  record Layout(Schema schema, List<String> partitionBy) {
    private static final String SEPARATOR = "\0";

    static Layout parse(String text) {
      List<String> parts = List.of(text.split(SEPARATOR, -1));
      return new Layout(
          Schema.parse(parts.get(parts.size() - 1)), parts.subList(0, parts.size() - 1));
    }

    String toText() {
      return partitionBy.stream().map(column -> column + SEPARATOR).collect(Collectors.joining())
          + schema;
    }
  }

  static MemoryTable after(
      @Nullable MemoryTable before,
      TableChange change,
      boolean marked,
      Map<String, String> properties,
      Map<String, MemorySource> contents) {
    long version = change.expectedVersion() + 1;
    List<DataFile> kept =
        before == null ? List.of() : DataFiles.minus(before.files, change.remove());
    boolean changesData = change.operation() != TableChange.Operation.REWRITE;
    return new MemoryTable(
        before == null ? UUID.randomUUID().toString() : before.id,
        change.layout() == null ? requireNonNull(before).layout : Layout.parse(change.layout()),
        before == null ? properties : before.properties,
        Stream.concat(kept.stream(), change.add().stream()).toList(),
        new TableCommit(
            version,
            Instant.now(),
            switch (change.operation()) {
              case APPEND, OVERWRITE -> "WRITE";
              default -> change.operation().name();
            },
            changesData ? change.add() : List.of(),
            changesData ? change.remove() : List.of(),
            null),
        marked ? version : before == null ? Materializer.NO_TABLE : before.lastCommit,
        before,
        contents);
  }

  @Override
  public long version() {
    return commit.version();
  }

  @Override
  public Schema schema() {
    return layout.schema();
  }

  @Override
  public List<String> partitionBy() {
    return layout.partitionBy();
  }

  /** Every file that a version has had, but for those that a clone began with. */
  List<DataFile> ownFiles() {
    List<DataFile> cloned = properties.isEmpty() ? List.of() : back(0).orElseThrow().files;
    return DataFiles.minus(backwards().flatMap(table -> table.files.stream()).toList(), cloned);
  }

  @Override
  public Source read(String name, List<DataFile> wanted, @Nullable String fileColumn) {
    Schema schema = schema();
    Schema columns =
        fileColumn == null ? schema : schema.plus(List.of(new Field(fileColumn, Type.STRING)));
    List<KeptBatch> batches = new ArrayList<>();
    for (DataFile file : wanted) {
      MemorySource content = requireNonNull(contents.get(file.path()));
      content
          .kept()
          .forEach(
              batch ->
                  batches.add(
                      new FileBatch(content, batch, file.path(), columns, fileColumn != null)));
    }
    return MemorySource.ofKept(name, columns, batches);
  }

  /**
   * A batch of a data file under a later schema, which may end in a column for the file's path. It
   * refers to all of the file, whose memory an engine counts for as long as anything does.
   */
  private record FileBatch(
      MemorySource file, KeptBatch stored, String path, Schema schema, boolean endsInPath)
      implements KeptBatch {
    @Override
    public int rows() {
      return stored.rows();
    }

    @Override
    public Batch read() {
      return read(IntStream.range(0, schema.size()).boxed().toList());
    }

    @Override
    public Batch read(List<Integer> columns) {
      return new Batch(rows(), columns.stream().map(this::column).toList());
    }

    private Vector column(int position) {
      if (endsInPath && position == schema.size() - 1) {
        return Vector.repeat(Type.STRING, path, rows());
      }
      int index = file.schema().indexOf(schema.field(position).name());
      return index < 0
          ? Vector.repeat(schema.type(position), null, rows())
          : stored.read(List.of(index)).column(0);
    }
  }

  @Override
  public boolean isReadable(DataFile file) {
    return contents.containsKey(file.path());
  }

  @Override
  public Optional<TableVersion> at(long version) {
    return back(version).map(TableVersion.class::cast);
  }

  Optional<MemoryTable> back(long version) {
    return backwards().filter(table -> table.version() == version).findFirst();
  }

  @Override
  public Optional<List<TableCommit>> commitsAfter(long version) {
    return Optional.of(history().stream().filter(earlier -> earlier.version() > version).toList());
  }

  @Override
  public List<TableCommit> history() {
    return backwards()
        .map(MemoryTable::commit)
        .sorted(Comparator.comparingLong(TableCommit::version))
        .toList();
  }

  private Stream<MemoryTable> backwards() {
    return Stream.iterate(this, Objects::nonNull, MemoryTable::before);
  }
}
