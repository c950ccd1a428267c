package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.cli.project.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The files that {@code init} writes, which are this package's resources. */
final class Templates {
  /** By the path in a new project. Resources have other names where tools would act on them. */
  private static final Map<String, String> PROJECT =
      Map.of(
          "pom.xml", "pom.xml.in",
          ".gitignore", "gitignore",
          "README.md", "README.md",
          "millrace.yaml", "millrace.yaml",
          "data/orders/2024-01.csv", "orders.csv",
          "data/products.csv", "products.csv",
          "src/main/java/com/example/Sales.java", "Sales.java",
          "src/test/java/com/example/SalesTest.java", "SalesTest.java");

  private Templates() {}

  static String text(String resource) {
    try (InputStream bytes =
        requireNonNull(Templates.class.getResourceAsStream(resource), resource)) {
      return new String(bytes.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a new project, and returns its files. It replaces nothing. */
  static List<String> writeProject(Path folder) throws IOException {
    List<String> files = PROJECT.keySet().stream().sorted().toList();
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new UsageException("Cannot start a project in " + folder + ", which is a file");
    }
    for (String file : files) {
      if (Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
        throw new UsageException(
            "Cannot start a project in "
                + folder
                + ": it already has "
                + file
                + ". Name a new or empty folder.");
      }
    }
    for (String file : files) {
      Path path = folder.resolve(file);
      Files.createDirectories(requireNonNull(path.getParent()));
      String text = text("init/" + PROJECT.get(file)).replace("@name@", artifactId(folder));
      Files.writeString(path, text, StandardOpenOption.CREATE_NEW);
    }
    return files;
  }

  private static String artifactId(Path folder) {
    String name =
        String.valueOf(folder.getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9_]+", "-")
            .replaceAll("^-|-$", "");
    return name.isEmpty() ? "pipeline" : name;
  }
}
