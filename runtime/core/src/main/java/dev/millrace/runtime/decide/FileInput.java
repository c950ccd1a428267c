package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.source.OpenSource.FileSet;
import dev.millrace.runtime.source.OpenSource.Reading;
import dev.millrace.runtime.source.OpenSource.SourceFile;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.store.InputPosition.FileMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A set of files. Each is known by its relative path, size and content. */
final class FileInput implements PinnedInput {
  private final String alias;
  private final FileSet source;
  private final Map<String, String> hashes = new ConcurrentHashMap<>();
  private final Supplier<Reading> everything;

  FileInput(String alias, FileSet source) {
    this.alias = alias;
    this.source = source;
    this.everything = Once.of(() -> source.read(source.files(), null));
  }

  @Override
  public Source all() {
    return everything.get().source();
  }

  @Override
  public InputPosition position(@Nullable InputPosition known) {
    return new InputPosition.Files(
        marks(known instanceof InputPosition.Files read ? read.files() : Map.of()),
        everything.get().decision());
  }

  @Override
  public Progress since(@Nullable InputPosition position) {
    if (!(position instanceof InputPosition.Files seen)) {
      return new Replaced(
          Change.replacing(
              position, alias + (position == null ? " is a new input" : " is now a set of files")));
    }
    return new Landed(seen);
  }

  private Map<String, FileMark> marks(Map<String, FileMark> known) {
    return source.files().parallelStream()
        .collect(
            Collectors.toMap(
                SourceFile::relativePath, file -> mark(file, known.get(file.relativePath()))));
  }

  private FileMark mark(SourceFile file, @Nullable FileMark known) {
    Location.Entry entry = file.entry();
    if (entry.tag() != null) {
      return new FileMark(entry.size(), "etag:" + entry.tag(), entry.modified());
    }
    if (known != null && known.size() == entry.size() && known.modified() == entry.modified()) {
      return known;
    }
    String hash = hashes.get(file.relativePath());
    if (hash == null) {
      hash = ContentHash.of(alias, entry);
      hashes.put(file.relativePath(), hash);
    }
    return new FileMark(entry.size(), hash, entry.modified());
  }

  private final class Landed implements Progress {
    private final InputPosition.Files seen;
    private final List<SourceFile> old = new ArrayList<>();
    private final List<SourceFile> fresh = new ArrayList<>();
    private final Supplier<Reading> added;

    Landed(InputPosition.Files seen) {
      this.seen = seen;
      source
          .files()
          .forEach(file -> (seen.files().containsKey(file.relativePath()) ? old : fresh).add(file));
      this.added = Once.of(() -> source.read(fresh, seen.decision()));
    }

    @Override
    public Change change() {
      Set<String> present = old.stream().map(SourceFile::relativePath).collect(Collectors.toSet());
      List<String> gone =
          seen.files().keySet().stream().filter(path -> !present.contains(path)).sorted().toList();
      List<String> altered =
          old.stream().filter(this::isAltered).map(SourceFile::relativePath).toList();
      if (!altered.isEmpty()) {
        return new Change(
            Change.Kind.REPLACED, alias + " changed: " + Change.name(altered), gone, altered);
      }
      if (!fresh.isEmpty()) {
        return new Change(
            Change.Kind.GAINED,
            alias + " gained " + Change.count(fresh.size(), "file"),
            gone,
            altered);
      }
      return gone.isEmpty()
          ? Change.NONE
          : new Change(Change.Kind.NONE, alias + " lost " + Change.name(gone), gone, altered);
    }

    private boolean isAltered(SourceFile file) {
      FileMark known = requireNonNull(seen.files().get(file.relativePath()));
      return known.size() != file.entry().size() || !known.hash().equals(mark(file, known).hash());
    }

    @Override
    public Source added() {
      return added.get().source();
    }

    @Override
    public Source previous() {
      return source.read(old, added.get().decision()).source();
    }

    @Override
    public Source current() {
      return source.read(source.files(), added.get().decision()).source();
    }

    @Override
    public InputPosition position() {
      // Files that are gone stay on the list, so that one which comes back is not read twice.
      Map<String, FileMark> files = new HashMap<>(seen.files());
      files.putAll(marks(seen.files()));
      return new InputPosition.Files(files, added.get().decision());
    }
  }
}
