package dev.millrace.cli.project;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a project's classes and engines. A search that Millrace's own class path cannot answer
 * makes Java index its two hundred jars, which is a fifth of a short command. So the two searches
 * that every command makes, for the compiled sources and for engines and listeners, go straight to
 * their places.
 */
final class ProjectLoader extends URLClassLoader {
  private static final String SERVICES = "META-INF/services/dev.millrace.";

  static {
    registerAsParallelCapable();
  }

  private final @Nullable Path compiledSources;
  private final List<Path> ownJars;

  /**
   * {@code compiledSources} is the first entry, if there are any. {@code ownJars} are Millrace's
   * own jars, or none when that is not known.
   */
  ProjectLoader(List<Path> entries, @Nullable Path compiledSources, List<Path> ownJars) {
    super(ClassPaths.urls(entries), ProjectLoader.class.getClassLoader());
    this.compiledSources = compiledSources;
    this.ownJars = ownJars;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!isCompiledSource(name.replace('.', '/') + ".class")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    return isCompiledSource(name) ? findResource(name) : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (!name.startsWith(SERVICES) || ownJars.isEmpty()) {
      return super.getResources(name);
    }
    try (URLClassLoader builtIn = new URLClassLoader(ClassPaths.urls(ownJars), null)) {
      List<URL> found = new ArrayList<>(Collections.list(builtIn.findResources(name)));
      found.addAll(Collections.list(findResources(name)));
      return Collections.enumeration(found);
    }
  }

  private boolean isCompiledSource(String file) {
    return compiledSources != null && new File(compiledSources.toFile(), file).isFile();
  }
}
