package dev.millrace.runtime.source.file;

import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.RealPaths;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the data files that a path, a folder or a glob stands for. */
public final class FileListing {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** Hidden files, markers, unfinished downloads and editors' leftovers. */
  private static final Pattern NOT_DATA =
      Pattern.compile(
          "(?is)\\..*|_[^=]*|~\\$.*|.*(~|\\.(tmp|temp|part|partial|crdownload|_copying_|crc|swp|bak))|thumbs\\.db|desktop\\.ini");

  private static final Pattern NOTES = Pattern.compile("(?is).*\\.md|readme(\\.txt)?");

  private static final String DELTA_LOG = "_delta_log";
  private static final int MAX_DEPTH = 32;

  private final String alias;
  private final @Nullable FileFormat format;
  private final Function<String, Location> locate;

  public FileListing(String alias, @Nullable FileFormat format, Function<String, Location> locate) {
    this.format = format;
    this.alias = alias;
    this.locate = locate;
  }

  public static boolean isDeltaTable(Location.Entry entry) throws IOException {
    return entry.isFolder() && entry.location().resolve(DELTA_LOG).stat().isPresent();
  }

  /** The file or folder of exactly this name, which may hold characters that a glob would use. */
  public Optional<Location.Entry> find(String path) throws IOException {
    try {
      return locate.apply(path).stat();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  public List<ListedFile> filesOf(Location.Entry entry) throws IOException {
    return entry.isFolder()
        ? below(entry.location(), MAX_DEPTH, path -> true)
        : List.of(new ListedFile(entry.location().name(), entry));
  }

  /** The path itself, or the folder in which its wildcards start. */
  public Location root(String path) throws IOException {
    int cut = patternStart(path);
    return locate.apply(cut == 0 ? "." : path.substring(0, cut));
  }

  /** The files that the glob matches, and those in the folders that it matches. */
  public List<ListedFile> matching(String glob) throws IOException {
    int cut = patternStart(glob);
    Location folder = root(glob);
    if (cut == glob.length() || folder.stat().isEmpty()) {
      throw missing(folder);
    }
    String pattern = glob.substring(cut);
    PathMatcher matcher = matcher(pattern);
    int depth = pattern.contains("**") ? MAX_DEPTH : pattern.split("/", -1).length;
    return below(folder, depth, path -> matcher.matches(Path.of(path)));
  }

  /** Whether a local file is, lies in or matches the path, by whatever link it is reached. */
  public boolean covers(String path, Location file) throws IOException {
    Location whole = locate.apply(path);
    if (!Objects.equals(whole.uri().getScheme(), file.uri().getScheme())
        || !Objects.equals(whole.uri().getAuthority(), file.uri().getAuthority())) {
      return false;
    }
    int cut = find(path).isPresent() ? path.length() : patternStart(path);
    Location root = locate.apply(cut == 0 ? "." : path.substring(0, cut));
    Stream<Path> below =
        file.localPath().isPresent()
            ? RealPaths.below(root.localPath().orElseThrow(), file.localPath().get())
            : file.isWithin(root)
                ? Stream.of(Path.of(root.uri().getPath()).relativize(Path.of(file.uri().getPath())))
                : Stream.empty();
    return below.anyMatch(
        rest -> cut == path.length() || matcher(path.substring(cut)).matches(rest));
  }

  /** Where the folders that are meant as written end. */
  private int patternStart(String glob) throws IOException {
    Matcher wildcard = WILDCARD.matcher(glob);
    if (!wildcard.find()) {
      return glob.length();
    }
    int cut = glob.lastIndexOf('/', wildcard.start()) + 1;
    while (glob.indexOf('/', cut) > 0
        && find(glob.substring(0, glob.indexOf('/', cut))).isPresent()) {
      cut = glob.indexOf('/', cut) + 1;
    }
    return WILDCARD.matcher(glob).find(cut) ? cut : glob.length();
  }

  private PathMatcher matcher(String pattern) {
    try {
      // As in a shell, **/ also stands for no folder at all.
      return FileSystems.getDefault()
          .getPathMatcher(
              "glob:" + pattern.replaceFirst("/+$", "").replace("**/", "{**/,}") + "{,/**}");
    } catch (PatternSyntaxException e) {
      throw new SourceException(
          alias, "'" + pattern + "' is neither a file nor a glob: " + e.getDescription(), e);
    }
  }

  private List<ListedFile> below(Location folder, int searchDepth, Predicate<String> wanted)
      throws IOException {
    List<ListedFile> files = new ArrayList<>();
    boolean hasLinks = collect(folder, "", searchDepth, wanted, files);
    files.sort(Comparator.comparing(ListedFile::relativePath));
    return hasLinks ? Links.withoutAliases(alias, folder.localPath().orElseThrow(), files) : files;
  }

  /** Adds the files below a folder, and returns whether it met a symbolic link. */
  private boolean collect(
      Location folder,
      String prefix,
      int searchDepth,
      Predicate<String> wanted,
      List<ListedFile> files)
      throws IOException {
    int before = files.size();
    boolean isTable = false;
    Set<String> links = linksIn(folder);
    boolean hasLinks = !links.isEmpty();
    for (String link : links) {
      if (mayBeData(link, format) && wanted.test(prefix + link)) {
        Links.requireTarget(alias, folder.resolve(link).localPath().orElseThrow());
      }
    }
    for (Location.Entry entry : folder.list()) {
      String name = entry.location().name();
      String path = prefix + name;
      if (!mayBeData(name, format)) {
        isTable |= name.equals(DELTA_LOG);
      } else if (entry.isFolder() && (searchDepth > 1 || wanted.test(path))) {
        if (!links.contains(name)
            || !Links.leadsBack(entry.location().localPath().orElseThrow(), path)) {
          hasLinks |= collect(entry.location(), path + "/", searchDepth - 1, wanted, files);
        }
      } else if (!entry.isFolder() && wanted.test(path)) {
        files.add(new ListedFile(path, entry));
      }
    }
    if (isTable && files.size() > before) {
      throw new SourceException(
          alias,
          folder
              + " is a Delta table, and reading its files would bring back deleted rows. Name that folder itself as the source.");
    }
    return hasLinks;
  }

  /** The names of a folder's symbolic links, those that lead nowhere included. */
  private static Set<String> linksIn(Location folder) throws IOException {
    Set<String> links = new TreeSet<>();
    Path local = folder.localPath().orElse(null);
    if (local != null && Files.isDirectory(local)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(local)) {
        for (Path child : children) {
          if (Files.isSymbolicLink(child)) {
            links.add(String.valueOf(child.getFileName()));
          }
        }
      }
    }
    return links;
  }

  private SourceException missing(Location location) throws IOException {
    List<String> beside =
        location.parent().list().stream().map(entry -> entry.location().name()).toList();
    return new SourceException(
        alias, location + " does not exist" + Names.hint(location.name(), beside) + ".");
  }

  /** Notes count as data only where any file does. */
  public static boolean mayBeData(String name, @Nullable FileFormat format) {
    return !NOT_DATA.matcher(name).matches()
        && ((format != null && format.isRaw()) || !NOTES.matcher(name).matches());
  }
}
