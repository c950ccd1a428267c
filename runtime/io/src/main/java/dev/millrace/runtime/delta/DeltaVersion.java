package dev.millrace.runtime.delta;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Descriptions;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a Delta table. Opening reads only its metadata, and the rest is read when first
 * asked for.
 */
final class DeltaVersion implements TableVersion {
  private final LogFolder log;
  private final long version;
  private final Replay replay;
  private final TableMetadata metadata;
  private @Nullable TableColumns columns;
  private @Nullable Protocol protocol;
  private @Nullable List<DataFile> files;

  DeltaVersion(LogFolder log, long version) {
    this.log = log;
    this.version = version;
    this.replay = new Replay(log, version);
    this.metadata = replay.metadata();
  }

  @Override
  public String id() {
    return metadata.id();
  }

  @Override
  public long version() {
    return version;
  }

  @Override
  public Schema schema() {
    return columns().schema();
  }

  @Override
  public Map<String, String> columnIds() {
    return columns().ids();
  }

  @Override
  public Descriptions descriptions() {
    return new Descriptions(metadata.description(), columns().comments());
  }

  @Override
  public List<String> partitionBy() {
    return metadata.partitionBy();
  }

  @Override
  public Map<String, String> properties() {
    return metadata.properties();
  }

  @Override
  public synchronized List<DataFile> files() {
    if (files == null) {
      protocol().requireSupported(log);
      files =
          replay.files(id()).stream()
              .sorted(Comparator.comparingLong(DataFile::modified).thenComparing(DataFile::path))
              .toList();
    }
    return files;
  }

  @Override
  public Source read(String name, List<DataFile> files, @Nullable String fileColumn) {
    protocol().requireSupported(log);
    return new TableScan(log, columns(), partitionBy(), protocol().widensTypes())
        .read(name, files, fileColumn);
  }

  @Override
  public boolean isReadable(DataFile file) {
    try {
      return DeltaTables.locate(log.table(), file).stat().isPresent();
    } catch (IOException e) {
      throw log.unreadable(e.toString(), e);
    }
  }

  @Override
  public Optional<TableVersion> at(long earlier) {
    if (earlier == version) {
      return Optional.of(this);
    }
    return earlier < version && log.reaches(earlier)
        ? Optional.of(new DeltaVersion(log, earlier))
        : Optional.empty();
  }

  @Override
  public Optional<List<TableCommit>> commitsAfter(long earlier) {
    if (!log.hasCommits(earlier, version)) {
      return Optional.empty();
    }
    List<TableCommit> commits =
        commits(LongStream.rangeClosed(earlier + 1, version).boxed().toList());
    return commits.size() == version - earlier ? Optional.of(commits) : Optional.empty();
  }

  @Override
  public Optional<Instant> timeOf(long earlier) {
    return log.hasCommits(earlier - 1, version)
        ? log.commit(earlier).map(CommitFile::time)
        : Optional.empty();
  }

  @Override
  public List<TableCommit> history() {
    return commits(log.commitsUpTo(version));
  }

  private List<TableCommit> commits(List<Long> versions) {
    return versions.stream()
        .flatMap(at -> log.commit(at).stream())
        .map(CommitFile::toCommit)
        .toList();
  }

  private synchronized Protocol protocol() {
    if (protocol == null) {
      protocol = replay.protocol();
    }
    return protocol;
  }

  private synchronized TableColumns columns() {
    if (columns == null) {
      try {
        columns = TableColumns.of(metadata);
      } catch (IOException e) {
        throw log.unreadable("the schema in its log is damaged", e);
      } catch (MillraceException e) {
        throw log.unreadable(String.valueOf(e.getMessage()), e);
      }
    }
    return columns;
  }
}
