package dev.millrace.runtime.decide;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.source.OpenSource.FileSet;
import dev.millrace.runtime.source.OpenSource.Reading;
import dev.millrace.runtime.source.OpenSource.SourceFile;
import dev.millrace.runtime.store.FileList;
import dev.millrace.runtime.store.FileMark;
import dev.millrace.runtime.store.InputPosition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A set of files. Each is known by its content. */
final class FileInput implements PinnedInput {
  /**
   * Marks a file that is known only by its object store's tag, which need not follow from its
   * content.
   */
  private static final String ETAG = "etag:";

  private final String alias;
  private final FileSet source;
  private final List<SourceFile> files;
  private final Map<String, String> contentHashes;
  private final Map<String, String> storedHashes;
  private final Supplier<Reading> everything;

  FileInput(String alias, FileSet source) {
    this.alias = alias;
    this.source = source;
    this.files = source.files();
    this.contentHashes = new ConcurrentHashMap<>();
    this.storedHashes = new ConcurrentHashMap<>();
    this.everything = Once.of(() -> source.read(files, null));
  }

  /** Some of the files, under the types that all of them give. */
  private FileInput(FileInput whole, List<SourceFile> files) {
    this.alias = whole.alias;
    this.source = whole.source;
    this.files = files;
    this.contentHashes = whole.contentHashes;
    this.storedHashes = whole.storedHashes;
    this.everything = Once.of(() -> source.read(files, whole.everything.get().decision()));
  }

  boolean mayHaveBacklog() {
    return files.size() > source.maxFiles();
  }

  /** The files that were read and the first of the new ones, unless that is all of them. */
  Optional<PinnedInput> nextPiece(Progress last, List<Progress> failed) {
    List<SourceFile> fresh = ((Landed) last).fresh;
    Set<SourceFile> waiting = new HashSet<>(fresh);
    failed.forEach(run -> ((Landed) run).old.forEach(waiting::remove));
    int room = Math.max(0, source.maxFiles() - (fresh.size() - waiting.size()));
    fresh.stream().filter(waiting::contains).limit(room).toList().forEach(waiting::remove);
    return waiting.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new FileInput(this, files.stream().filter(file -> !waiting.contains(file)).toList()));
  }

  @Override
  public Source badRows() {
    return everything.get().badRows();
  }

  @Override
  public Source all() {
    return everything.get().source();
  }

  @Override
  public long bytes() {
    return files().stream().mapToLong(file -> file.entry().size()).sum();
  }

  @Override
  public Progress since(@Nullable InputPosition position, Reader reader) {
    if (position instanceof InputPosition.Files seen && seen.list().marks().isPresent()) {
      return new Landed(seen.list().marks().get(), seen.decision(), null, reader);
    }
    Change unknown =
        position == null
            ? Change.of(Change.Kind.UNREAD, alias + " is a new input")
            : Change.of(
                Change.Kind.REPLACED,
                position instanceof InputPosition.Files
                    ? "the list of the files read from " + alias + " is missing or damaged"
                    : alias + " is now a set of files");
    return new Landed(Map.of(), null, unknown, reader);
  }

  List<SourceFile> files() {
    return files;
  }

  String hash(SourceFile file) {
    return cached(contentHashes, file, source::contentHash);
  }

  /** Whether the file is the one that was read at its path. */
  boolean isSame(SourceFile file, @Nullable FileMark mark) {
    return mark != null
        && ((mark.stamp().isEmpty()
                ? mark.modified() == file.entry().modified()
                : mark.stamp().equals(file.stamp()))
            || hasContent(file, mark));
  }

  boolean hasContent(SourceFile file, FileMark mark) {
    return mark.hash().startsWith(ETAG)
        ? mark.hash().equals(ETAG + file.entry().tag())
        : mark.hash().equals(hash(file))
            || mark.hash().equals(cached(storedHashes, file, source::storedHash));
  }

  /** Hashing outside the map lets files be hashed side by side. */
  private static String cached(
      Map<String, String> hashes, SourceFile file, Function<SourceFile, String> hash) {
    String known = hashes.get(file.relativePath());
    if (known == null) {
      known = hash.apply(file);
      hashes.put(file.relativePath(), known);
    }
    return known;
  }

  private final class Landed implements Progress {
    private final FileMatching matching;
    private final @Nullable String decision;
    private final int nextBatch;
    private final Change change;
    private final List<SourceFile> old = new ArrayList<>();
    private final List<SourceFile> fresh = new ArrayList<>();
    private final Supplier<Reading> added;

    Landed(
        Map<String, FileMark> marks,
        @Nullable String decision,
        @Nullable Change unknown,
        Reader reader) {
      this.matching = new FileMatching(FileInput.this, marks, reader.allowsRetention());
      this.decision = decision;
      this.nextBatch = 1 + marks.values().stream().mapToInt(FileMark::batch).max().orElse(0);
      Set<String> altered = new TreeSet<>();
      for (SourceFile file : files()) {
        boolean isRead = matching.markOf(file).isPresent();
        boolean isAltered = !isRead && matching.missing().containsKey(file.relativePath());
        (isRead || isAltered ? old : fresh).add(file);
        if (isAltered) {
          altered.add(file.relativePath());
        }
      }
      this.change = unknown == null ? change(altered) : unknown;
      this.added = Once.of(() -> source.read(fresh, decision));
    }

    private Change change(Set<String> altered) {
      List<String> gone = new ArrayList<>();
      List<String> expired = new ArrayList<>();
      new TreeMap<>(matching.missing())
          .forEach(
              (path, mark) -> {
                if (!altered.contains(path)) {
                  (mark.expired() ? expired : gone).add(path);
                }
              });
      BiFunction<Change.Kind, String, Change> change =
          (kind, what) -> new Change(kind, alias + " " + what, gone, expired, List.copyOf(altered));
      if (!altered.isEmpty()) {
        return change.apply(Change.Kind.REPLACED, "changed: " + Change.name(List.copyOf(altered)));
      }
      if (!fresh.isEmpty()) {
        return change.apply(Change.Kind.GAINED, "gained " + Change.count(fresh.size(), "file"));
      }
      if (!gone.isEmpty()) {
        return change.apply(Change.Kind.SHRUNK, "lost " + Change.name(gone));
      }
      return matching.moved().isEmpty()
          ? change.apply(Change.Kind.NONE, "has not changed")
          : change.apply(Change.Kind.MOVED, "has moved " + Change.name(matching.moved()));
    }

    @Override
    public Change change() {
      return change;
    }

    @Override
    public boolean overlaps() {
      return old.size() > change.altered().size();
    }

    @Override
    public InputChange rowChange() {
      if (change.kind() != Change.Kind.GAINED
          || !change.lostFiles().isEmpty()
          || !matching.moved().isEmpty()) {
        throw new MustRebuild("files of " + alias + " were changed, moved or removed");
      }
      if (!everything.get().decision().equals(decision)
          || !added.get().decision().equals(decision)) {
        throw new MustRebuild("the new files of " + alias + " bear on how the others are read");
      }
      return new InputChange(previous(), added(), null);
    }

    @Override
    public Source added() {
      return added.get().source();
    }

    @Override
    public Source addedBadRows() {
      return added.get().badRows();
    }

    @Override
    public List<String> retyped() {
      return added.get().retyped();
    }

    @Override
    public Source previous() {
      return source.read(old, added.get().decision()).source();
    }

    @Override
    public Source current() {
      return source.read(files(), added.get().decision()).source();
    }

    @Override
    public List<Source> batches(boolean resumed) {
      return resumed
          ? List.of(added())
          : files().stream()
              .collect(Collectors.groupingBy(this::batch, TreeMap::new, Collectors.toList()))
              .values()
              .stream()
              .map(batch -> source.read(batch, everything.get().decision()).source())
              .toList();
    }

    private int batch(SourceFile file) {
      return matching
          .markOf(file)
          .or(() -> Optional.ofNullable(matching.missing().get(file.relativePath())))
          .map(FileMark::batch)
          .orElse(nextBatch);
    }

    @Override
    public InputPosition position(boolean resumed) {
      Map<String, FileMark> marks = new ConcurrentHashMap<>();
      if (resumed) {
        // Files that are gone stay on the list, so that one which comes back is not read twice.
        matching.missing().forEach((path, mark) -> marks.put(nameOfGone(path), mark.asExpired()));
      }
      files().parallelStream().forEach(file -> marks.put(file.relativePath(), mark(file)));
      return new InputPosition.Files(
          FileList.of(marks), (resumed ? added : everything).get().decision());
    }

    /** Another file that was read may have moved to its path, as in a rotation. */
    private String nameOfGone(String path) {
      return matching.isRead(path) ? "%s (before batch %s)".formatted(path, nextBatch) : path;
    }

    private FileMark mark(SourceFile file) {
      String hash =
          matching
              .markOf(file)
              .map(FileMark::hash)
              .filter(known -> !known.startsWith(ETAG))
              .orElseGet(() -> hash(file));
      return new FileMark(hash, file.stamp(), file.entry().modified(), batch(file), false);
    }
  }
}
