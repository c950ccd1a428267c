package dev.millrace.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Pipeline;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a project's sources in this process. */
final class SourceCompiler {
  private static final List<String> OPTIONS =
      List.of("-g", "-parameters", "-proc:none", "-implicit:none", "-nowarn", "-Xlint:none");
  private static final Set<String> MISSING_LIBRARY =
      Set.of("compiler.err.doesnt.exist", "compiler.err.cant.access");

  private SourceCompiler() {}

  /** Compiles the texts, by their files, into the folder {@code classes}. */
  static void compile(Map<Path, String> sources, List<Path> libraries, Path classes)
      throws IOException {
    // The compiler indexes every jar that it is given, which for Spark's takes longer than the
    // compiling itself, and most pipelines need only the API.
    List<Diagnostic<? extends JavaFileObject>> errors =
        attempt(sources, Stream.of(ClassPaths.homeOf(Pipeline.class)), libraries, classes);
    if (needsLibrary(errors)) {
      Stream<Path> everything =
          Pattern.compile(File.pathSeparator)
              .splitAsStream(System.getProperty("java.class.path"))
              .map(Path::of);
      errors = attempt(sources, everything, libraries, classes);
    }
    if (!errors.isEmpty()) {
      throw new UsageException(
          errors.stream()
              .map(error -> error.toString().indent(2))
              .collect(
                  Collectors.joining(
                      "",
                      "Cannot compile the pipeline:\n",
                      needsLibrary(errors)
                          ? "Put the libraries that it uses under 'classpath' in millrace.yaml, or after --classpath."
                          : ""))
              .stripTrailing());
    }
  }

  private static boolean needsLibrary(List<Diagnostic<? extends JavaFileObject>> errors) {
    return errors.stream().anyMatch(error -> MISSING_LIBRARY.contains(error.getCode()));
  }

  private static List<Diagnostic<? extends JavaFileObject>> attempt(
      Map<Path, String> sources, Stream<Path> own, List<Path> libraries, Path classes)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new UsageException(
          "Cannot compile the pipeline: the Java at "
              + System.getProperty("java.home")
              + " has no compiler. Point JAVA_HOME at a JDK, or run a jar.");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH, Stream.concat(own, libraries.stream()).toList());
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      List<SourceText> units =
          sources.entrySet().stream().map(e -> new SourceText(e.getKey(), e.getValue())).toList();
      compiler.getTask(null, files, diagnostics, OPTIONS, null, units).call();
    }
    return diagnostics.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
        .toList();
  }

  /** The very text that was hashed, so that an edit in between cannot poison the cache. */
  private static final class SourceText extends SimpleJavaFileObject {
    private final String text;

    SourceText(Path file, String text) {
      super(file.toUri(), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** As with {@code java File.java}, a file need not be named after its class. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
      return !simpleName.endsWith("-info") || super.isNameCompatible(simpleName, wanted);
    }
  }
}
