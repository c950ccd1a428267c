package dev.millrace.runtime.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Frame;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Small sources, compiled against the API into a folder of their own. */
public record Compiled(Path classes, List<Path> libraries) {
  private static final String IMPORTS =
      "import dev.millrace.api.*; import dev.millrace.api.frame.*; import static dev.millrace.api.frame.Functions.*;"
          + " import java.util.*; import java.util.function.*; ";
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, Locale.ROOT, UTF_8);

  public static Compiled in(Path parent, String... sources) throws IOException {
    return against(List.of(), parent, sources);
  }

  static Compiled against(List<Path> libraries, Path parent, String... sources) throws IOException {
    Path classes = Files.createTempDirectory(parent, "classes");
    Path api =
        Path.of(
            URI.create(Frame.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    String path =
        Stream.concat(Stream.of(api), libraries.stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    StringWriter messages = new StringWriter();
    List<String> options = List.of("-proc:none", "-cp", path, "-d", classes.toString());
    assertThat(
            JAVAC
                .getTask(
                    messages,
                    FILES,
                    null,
                    options,
                    null,
                    Stream.of(sources).map(Compiled::file).toList())
                .call())
        .as(messages::toString)
        .isTrue();
    return new Compiled(classes, libraries);
  }

  /** Loads the class in a new loader, as a new process would. */
  public Class<?> load(String name) throws IOException, ClassNotFoundException {
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (Path library : libraries) {
      urls.add(library.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), Compiled.class.getClassLoader())
        .loadClass(name);
  }

  Path jar() throws IOException {
    Path jar = Files.createTempFile(classes.getParent(), "classes", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.list(classes)) {
      for (Path file : files.toList()) {
        out.putNextEntry(new JarEntry(file.getFileName().toString()));
        Files.copy(file, out);
      }
    }
    return jar;
  }

  private static JavaFileObject file(String source) {
    String name =
        Pattern.compile("class (\\w+)")
            .matcher(source)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    return new SimpleJavaFileObject(
        URI.create("string:///" + name + ".java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return IMPORTS + source;
      }
    };
  }
}
