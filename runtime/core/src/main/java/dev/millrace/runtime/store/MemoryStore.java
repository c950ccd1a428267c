package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Datasets in memory, with the versions and files that Delta would give them. */
public final class MemoryStore implements DatasetStore {
  private final Map<DatasetName, MemoryTable> tables = new ConcurrentHashMap<>();
  private final Map<String, MemorySource> contents = new ConcurrentHashMap<>();
  private final Map<String, BuildRecord> records = new ConcurrentHashMap<>();
  private final Set<String> finished = ConcurrentHashMap.newKeySet();
  private final Map<List<String>, LooseState> states = new ConcurrentHashMap<>();

  @Override
  public List<DatasetName> list() {
    return tables.keySet().stream().sorted(Comparator.comparing(DatasetName::alias)).toList();
  }

  @Override
  public Optional<TableVersion> latest(DatasetName dataset) {
    return Optional.ofNullable(tables.get(dataset));
  }

  @Override
  public Optional<String> obstacle(DatasetName dataset) {
    return Optional.empty();
  }

  @Override
  public Optional<BuildRecord> record(DatasetName dataset, String name) {
    return Optional.ofNullable(records.get(name));
  }

  @Override
  public void keep(DatasetName dataset, BuildRecord record) {
    records.put(record.name(), record);
  }

  @Override
  public void markFinished(DatasetName dataset, String record) {
    finished.add(record);
  }

  @Override
  public boolean isMarkedFinished(DatasetName dataset, String record) {
    return finished.contains(record);
  }

  @Override
  public Optional<LooseState> looseState(String pipeline, String transform) {
    return Optional.ofNullable(states.get(List.of(pipeline, transform)));
  }

  @Override
  public void keepLooseState(String pipeline, String transform, LooseState state) {
    states.put(List.of(pipeline, transform), state);
  }

  @Override
  public TableWriter writer(DatasetName dataset, Supplier<Engine<?>> engine) {
    return new Writer(dataset, engine);
  }

  private final class Writer implements TableWriter {
    private final DatasetName dataset;
    private final Supplier<Engine<?>> engine;

    Writer(DatasetName dataset, Supplier<Engine<?>> engine) {
      this.dataset = dataset;
      this.engine = engine;
    }

    @Override
    public StagedWrite stage(
        Plan rows, long expectedVersion, List<String> partitionBy, boolean replacesSchema) {
      BatchReader reader =
          rows instanceof Plan.Scan scan ? scan.source().read() : engine.get().rows(rows);
      MemorySource content = new MemorySource(dataset.alias(), rows.schema(), reader.toList());
      partitionBy.forEach(column -> rejectEmptyText(content, column));
      String path = UUID.randomUUID().toString();
      List<DataFile> files =
          content.rowCount() == 0
              ? List.of()
              : List.of(
                  new DataFile(
                      path, content.estimatedBytes(), 0, Map.of(), content.rowCount(), null, null));
      return new StagedWrite() {
        @Override
        public List<DataFile> files() {
          return files;
        }

        @Override
        public Plan rows() {
          return new Plan.Scan(content);
        }

        @Override
        public @Nullable String layout() {
          return null;
        }

        @Override
        public long commit(List<DataFile> remove, Map<String, String> properties) {
          contents.put(path, content);
          return publish(
              expectedVersion,
              content.schema(),
              partitionBy,
              files,
              remove,
              withCurrent(properties));
        }

        @Override
        public void discard() {}
      };
    }

    @Override
    public long amend(long expectedVersion, List<DataFile> remove, Map<String, String> properties) {
      MemoryTable table = requireNonNull(tables.get(dataset));
      return publish(
          expectedVersion,
          table.schema(),
          table.partitionBy(),
          List.of(),
          remove,
          withCurrent(properties));
    }

    @Override
    public long restore(long expectedVersion, long toVersion) {
      MemoryTable table = requireNonNull(tables.get(dataset));
      TableVersion earlier = table.at(toVersion).orElseThrow();
      return publish(
          expectedVersion,
          earlier.schema(),
          earlier.partitionBy(),
          minus(earlier.files(), table.files()),
          minus(table.files(), earlier.files()),
          earlier.properties());
    }

    private Map<String, String> withCurrent(Map<String, String> properties) {
      Map<String, String> all =
          new HashMap<>(latest(dataset).map(TableVersion::properties).orElse(Map.of()));
      all.putAll(properties);
      return all;
    }

    private long publish(
        long expectedVersion,
        Schema schema,
        List<String> partitionBy,
        List<DataFile> add,
        List<DataFile> remove,
        Map<String, String> properties) {
      tables.compute(
          dataset,
          (name, before) -> {
            if ((before == null ? Materializer.NO_TABLE : before.version()) != expectedVersion) {
              throw new MillraceException(
                  "Dataset '"
                      + name
                      + "' was changed by another writer, so nothing was committed. Run again.");
            }
            List<DataFile> kept = before == null ? List.of() : minus(before.files(), remove);
            return new MemoryTable(
                before == null ? UUID.randomUUID().toString() : before.id(),
                schema,
                partitionBy,
                properties,
                Stream.concat(kept.stream(), add.stream()).toList(),
                new TableCommit(
                    expectedVersion + 1, Instant.now(), "WRITE", add, remove, properties),
                before,
                contents);
          });
      return expectedVersion + 1;
    }

    private void rejectEmptyText(MemorySource content, String column) {
      int index = content.schema().indexOf(column);
      for (Batch batch : content.batches()) {
        for (int row = 0; row < batch.rows(); row++) {
          if ("".equals(batch.column(index).get(row))) {
            throw new MillraceException(
                "Partition column '"
                    + column
                    + "' of '"
                    + dataset
                    + "' has an empty text, which Delta would turn into null. Replace it, or partition by another column.");
          }
        }
      }
    }
  }

  private static List<DataFile> minus(List<DataFile> files, List<DataFile> others) {
    Set<DataFile> excluded = new HashSet<>(others);
    return files.stream().filter(file -> !excluded.contains(file)).toList();
  }
}
