package dev.millrace.engine.spark.session;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * An engine's class loader, as the embedded Spark's tasks find it. That Spark outlives engines, and
 * the next one may bring other classes of the same names.
 */
final class UserClasses implements AutoCloseable {
  static final String JOB_PROPERTY = "millrace.classLoader";

  private static final Map<String, ClassLoader> OPEN = new ConcurrentHashMap<>();
  private static final Map<ClassLoader, ClassLoader> CURRENT = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final ClassLoader loader;

  private UserClasses(ClassLoader loader) {
    this.loader = loader;
  }

  static UserClasses register(ClassLoader loader) {
    UserClasses classes = new UserClasses(loader);
    OPEN.put(classes.id, loader);
    CURRENT.clear();
    return classes;
  }

  static Optional<ClassLoader> byId(@Nullable String id) {
    return Optional.ofNullable(id).map(OPEN::get);
  }

  /** For the places where Spark does not ask the thread for a loader. */
  static ClassLoader ofOpenEngines() {
    return new ClassLoader(Thread.currentThread().getContextClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        return holder(name, this)
            .orElseThrow(() -> new ClassNotFoundException(name))
            .loadClass(name);
      }
    };
  }

  /** Prefers the classes of the open engines, and is replaced when another engine opens. */
  static ClassLoader before(ClassLoader fallback) {
    return CURRENT.computeIfAbsent(
        fallback,
        unused ->
            new ClassLoader(UserClasses.class.getClassLoader()) {
              @Override
              protected Class<?> findClass(String name) throws ClassNotFoundException {
                return holder(name, this).orElse(fallback).loadClass(name);
              }
            });
  }

  private static Optional<ClassLoader> holder(String name, ClassLoader asking) {
    return OPEN.values().stream()
        .filter(
            open -> open != asking && open.getResource(name.replace('.', '/') + ".class") != null)
        .findFirst();
  }

  /** Makes this thread, and the tasks of the jobs that it starts, use the engine's loader. */
  void enter(SparkContext context) {
    Thread.currentThread().setContextClassLoader(loader);
    context.setLocalProperty(JOB_PROPERTY, id);
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }
}
