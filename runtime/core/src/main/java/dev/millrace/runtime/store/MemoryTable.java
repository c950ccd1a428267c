package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A version of a table in memory.
 *
 * @param contents the rows of every file that the table ever had, by path
 */
record MemoryTable(
    String id,
    Schema schema,
    List<String> partitionBy,
    Map<String, String> properties,
    List<DataFile> files,
    TableCommit commit,
    @Nullable MemoryTable before,
    Map<String, MemorySource> contents)
    implements TableVersion {

  @Override
  public long version() {
    return commit.version();
  }

  @Override
  public Source read(String name, List<DataFile> wanted, @Nullable String fileColumn) {
    Schema columns =
        fileColumn == null ? schema : schema.plus(List.of(new Field(fileColumn, Type.STRING)));
    List<Batch> batches = new ArrayList<>();
    for (DataFile file : wanted) {
      MemorySource content = requireNonNull(contents.get(file.path()));
      for (Batch batch : content.batches()) {
        List<Vector> vectors = new ArrayList<>();
        for (Field field : schema.fields()) {
          int index = content.schema().indexOf(field.name());
          vectors.add(
              index < 0 ? Vector.repeat(field.type(), null, batch.rows()) : batch.column(index));
        }
        if (fileColumn != null) {
          vectors.add(Vector.repeat(Type.STRING, file.path(), batch.rows()));
        }
        batches.add(new Batch(batch.rows(), vectors));
      }
    }
    return new MemorySource(name, columns, batches);
  }

  @Override
  public boolean isReadable(DataFile file) {
    return contents.containsKey(file.path());
  }

  @Override
  public Optional<TableVersion> at(long version) {
    return backwards()
        .filter(table -> table.version() == version)
        .findFirst()
        .map(TableVersion.class::cast);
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
