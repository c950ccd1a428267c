package dev.millrace.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.CommitConflictException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.WriteTarget;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Does to tables in memory what Delta does to those on a disk.
 *
 * @param tables by path
 * @param contents the rows of every data file, by path
 */
record MemoryTables(
    Map<String, MemoryTable> tables, Map<String, MemorySource> contents, Supplier<Engine<?>> engine)
    implements Materializer {
  private static final String SCHEME = "memory:";

  static URI uri(String path) {
    return URI.create(SCHEME + URLEncoder.encode(path, UTF_8));
  }

  private static String path(URI table) {
    return URLDecoder.decode(table.getRawSchemeSpecificPart(), UTF_8);
  }

  @Override
  public StagedWrite stage(Plan rows, WriteTarget target) {
    MemorySource content =
        rows instanceof Plan.Scan scan && scan.source() instanceof MemorySource held
            ? held
            : engine.get().collect("staged rows", rows);
    target.partitionBy().forEach(column -> rejectEmptyText(content, column));
    String layout = new MemoryTable.Layout(content.schema(), target.partitionBy()).toText();
    return new Staged(
        content.rowCount() == 0 ? List.of() : List.of(keep(content)),
        new Plan.Scan(content),
        unlessPresent(target.table(), layout),
        contents);
  }

  private record Staged(
      List<DataFile> files, Plan rows, @Nullable String layout, Map<String, MemorySource> contents)
      implements StagedWrite {
    @Override
    public void discard() {
      files.forEach(file -> contents.remove(file.path()));
    }
  }

  private DataFile keep(MemorySource content) {
    String path = SCHEME + UUID.randomUUID();
    contents.put(path, content);
    return new DataFile(
        path, content.estimatedBytes(), 0, Map.of(), content.rowCount(), null, null);
  }

  private @Nullable String unlessPresent(URI table, String layout) {
    MemoryTable latest = tables.get(path(table));
    return latest != null && latest.layout().toText().equals(layout) ? null : layout;
  }

  @Override
  public @Nullable String layoutAt(URI table, long version) {
    return unlessPresent(table, latest(table).back(version).orElseThrow().layout().toText());
  }

  /** A table in memory has no rules of its own. */
  @Override
  public void check(URI table, TableChange change) {}

  @Override
  public long commit(URI table, TableChange change) {
    tables.compute(
        path(table),
        (path, before) -> {
          if ((before == null ? NO_TABLE : before.version()) != change.expectedVersion()) {
            throw new CommitConflictException("Another writer has changed the table " + path + ".");
          }
          return MemoryTable.after(before, change, true, Map.of(), contents);
        });
    return change.expectedVersion() + 1;
  }

  @Override
  public long lastCommit(URI table) {
    return latest(table).lastCommit();
  }

  @Override
  public void shallowClone(URI source, long version, URI target, Map<String, String> properties) {
    MemoryTable origin = latest(source).back(version).orElseThrow();
    TableChange all =
        new TableChange(
            NO_TABLE,
            TableChange.Operation.APPEND,
            origin.files(),
            List.of(),
            origin.layout().toText());
    tables.put(path(target), MemoryTable.after(null, all, false, properties, contents));
  }

  @Override
  public void optimize(URI table) {
    MemoryTable before = latest(table);
    if (before.files().size() > 1) {
      DataFile all = keep((MemorySource) before.read("compacted rows"));
      TableChange compaction =
          new TableChange(
              before.version(), TableChange.Operation.REWRITE, List.of(all), before.files(), null);
      tables.put(path(table), MemoryTable.after(before, compaction, false, Map.of(), contents));
    }
  }

  /** There is no retention: only the files that some table has now are spared. */
  @Override
  public long vacuum(URI table, Set<URI> keep) {
    List<DataFile> used = tables.values().stream().flatMap(each -> each.files().stream()).toList();
    long deleted = 0;
    for (DataFile file : DataFiles.minus(latest(table).ownFiles(), used)) {
      if (!keep.contains(URI.create(file.path())) && contents.remove(file.path()) != null) {
        deleted++;
      }
    }
    return deleted;
  }

  private MemoryTable latest(URI table) {
    return requireNonNull(tables.get(path(table)));
  }

  private static void rejectEmptyText(MemorySource content, String column) {
    int index = content.schema().indexOf(column);
    for (Batch batch : content.batches()) {
      for (int row = 0; row < batch.rows(); row++) {
        if ("".equals(batch.column(index).get(row))) {
          throw new MillraceException(
              "Partition column '%s' has an empty text, which Delta would turn into null. Replace it, or partition by another column."
                  .formatted(column));
        }
      }
    }
  }
}
