package dev.millrace.runtime.code;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts classes into the platform's, the user's own and libraries. The user's code is what lies in
 * class folders or in the jar of a pipeline, and is followed method by method.
 */
final class CodeBase {
  /** A kind of file that code can look up by name. */
  enum Content {
    CLASSES,
    RESOURCES;

    boolean includes(String entry) {
      return this == CLASSES
          ? (entry.endsWith(".class") || entry.startsWith("META-INF/services/"))
          : (!entry.endsWith(".class") && !entry.endsWith(".java"));
    }
  }

  /** A pipeline's jar with more entries than this has libraries packed into it. */
  private static final int PACKED_JAR_ENTRIES = 1000;

  private final Archives archives = new Archives();

  /** By jar, the packages of the pipelines in it, cut to their first two names. */
  private final Map<Path, Set<String>> pipelineJars = new HashMap<>();

  private final Map<Class<?>, Optional<UserClass>> userClasses = new HashMap<>();
  private final Map<Class<?>, Map<String, Optional<Class<?>>>> loaded = new HashMap<>();
  private final Map<Class<?>, Optional<Path>> homes = new HashMap<>();
  private final Map<List<Object>, String> libraries = new HashMap<>();
  private final Map<List<Object>, String> userFiles = new HashMap<>();

  CodeBase(Collection<Class<?>> pipelineClasses) {
    for (Class<?> type : pipelineClasses) {
      home(type)
          .filter(Files::isRegularFile)
          .ifPresent(
              jar ->
                  pipelineJars
                      .computeIfAbsent(jar, key -> new HashSet<>())
                      .add(root(type.getName().replace('.', '/'))));
    }
  }

  static boolean isJava(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
  }

  /** Java and Millrace's API, whose meaning does not change from one version to the next. */
  static boolean isPlatform(Class<?> type) {
    return isJava(type) || type.getName().startsWith("dev.millrace.api.");
  }

  /** Loads without initializing. Null when the class is missing, so that its user cannot run. */
  @Nullable Class<?> load(String internalName, Class<?> user) {
    return loaded
        .computeIfAbsent(user, key -> new HashMap<>())
        .computeIfAbsent(
            internalName,
            name -> {
              try {
                return Optional.of(
                    Class.forName(name.replace('/', '.'), false, user.getClassLoader()));
              } catch (ClassNotFoundException | LinkageError e) {
                return Optional.empty();
              }
            })
        .orElse(null);
  }

  @Nullable UserClass userClass(Class<?> type) {
    return userClasses
        .computeIfAbsent(
            type,
            key ->
                isPlatform(type) || type.isArray() || isLibrary(type)
                    ? Optional.empty()
                    : ClassFiles.of(type).map(reader -> new UserClass(type, reader, this)))
        .orElse(null);
  }

  boolean isLibrary(Class<?> type) {
    return !isPlatform(type)
        && home(type)
            .filter(Files::isRegularFile)
            .filter(jar -> !isOwn(jar, type.getName().replace('.', '/')))
            .isPresent();
  }

  /** A hash of the library's jar and of the jars beside it, any of which it may call. */
  String library(Class<?> type) {
    Path jar = home(type).orElseThrow();
    return libraries.computeIfAbsent(
        List.of(jar, type.getClassLoader()),
        key -> Digest.of(List.of(foreignContent(jar), neighbours(type))));
  }

  /** A hash of the jars that the class's loader has, apart from the user's own code in them. */
  String neighbours(Class<?> type) {
    List<String> jars = new ArrayList<>();
    for (Path entry : classPath(type)) {
      if (Files.isRegularFile(entry)) {
        // The JVM's own class path may have hundreds of jars, whose names tell their versions.
        jars.add(
            type.getClassLoader() instanceof URLClassLoader
                ? foreignContent(entry)
                : entry.getFileName().toString());
      }
    }
    return Digest.of(jars);
  }

  /** A hash of the wanted files for each class folder and pipeline jar of the class's loader. */
  List<String> userFiles(Class<?> type, Content wanted) {
    return Stream.concat(home(type).stream(), classPath(type).stream())
        .filter(entry -> Files.isDirectory(entry) || pipelineJars.containsKey(entry))
        .distinct()
        .map(
            entry ->
                userFiles.computeIfAbsent(
                    List.of(entry, wanted), key -> archives.hash(entry, wanted::includes)))
        .toList();
  }

  private String foreignContent(Path jar) {
    return pipelineJars.containsKey(jar)
        ? archives.hash(jar, entry -> entry.endsWith(".class") && !isOwn(jar, entry))
        : archives.hash(jar, entry -> true);
  }

  private boolean isOwn(Path jar, String entry) {
    Set<String> roots = pipelineJars.get(jar);
    return roots != null
        && (roots.contains(root(entry)) || archives.size(jar) <= PACKED_JAR_ENTRIES);
  }

  private static String root(String entry) {
    int first = entry.indexOf('/');
    int second = entry.indexOf('/', first + 1);
    return entry.substring(0, Math.max(0, Math.max(first, second)));
  }

  private static List<Path> classPath(Class<?> type) {
    if (type.getClassLoader() instanceof URLClassLoader loader) {
      return Arrays.stream(loader.getURLs()).flatMap(url -> path(url).stream()).toList();
    }
    return Arrays.stream(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath().normalize())
        .toList();
  }

  private Optional<Path> home(Class<?> type) {
    return homes.computeIfAbsent(
        type,
        key ->
            Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .flatMap(CodeBase::path));
  }

  private static Optional<Path> path(URL url) {
    try {
      return url.getProtocol().equals("file")
          ? Optional.of(Path.of(url.toURI()).normalize())
          : Optional.empty();
    } catch (URISyntaxException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
