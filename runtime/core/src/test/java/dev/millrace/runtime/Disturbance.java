package dev.millrace.runtime;

import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.runtime.store.DatasetStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Watches a runtime's writes to storage, and acts at one moment: 0 is just before the first write,
 * 1 just after it, 2 just before the second, and so on.
 */
public final class Disturbance {
  /** Stands for the death of the process. No write succeeds after it. */
  public static final class Crash extends Error {}

  private static final Set<String> WRITES =
      Set.of(
          "write",
          "delete",
          "move",
          "stage",
          "discard",
          "commit",
          "shallowClone",
          "optimize",
          "vacuum");
  private static final Set<Class<?>> WATCHED =
      Set.of(DatasetStore.class, Materializer.class, StagedWrite.class);

  private final int moment;
  private final Runnable action;
  private final List<String> writes = new ArrayList<>();
  private int passed;
  private boolean hasCrashed;

  private Disturbance(int moment, Runnable action) {
    this.moment = moment;
    this.action = action;
  }

  public static Disturbance none() {
    return crashAt(-1);
  }

  public static Disturbance crashAt(int moment) {
    return at(
        moment,
        () -> {
          throw new Crash();
        });
  }

  public static Disturbance at(int moment, Runnable action) {
    return new Disturbance(moment, action);
  }

  /** Makes each write pass the disturbance that is current then. */
  public static Millrace.Builder install(Millrace.Builder builder, Supplier<Disturbance> current) {
    return builder.store(store -> (DatasetStore) watch(DatasetStore.class, store, current));
  }

  public DatasetStore watch(DatasetStore store) {
    return (DatasetStore) watch(DatasetStore.class, store, () -> this);
  }

  public synchronized boolean hasHappened() {
    return moment >= 0 && passed > moment;
  }

  /** The writes that were begun. */
  public synchronized List<String> writes() {
    return List.copyOf(writes);
  }

  private static Object watch(Class<?> type, Object target, Supplier<Disturbance> current) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          Object result = current.get().call(target, method, arguments);
          return WATCHED.contains(method.getReturnType())
              ? watch(method.getReturnType(), result, current)
              : result;
        });
  }

  private Object call(Object target, Method method, Object[] arguments) throws Throwable {
    boolean isWrite = WRITES.contains(method.getName());
    if (isWrite) {
      pass();
      note(
          method.getName()
              + (arguments != null && arguments[0] instanceof String path ? " " + path : ""));
    }
    Object result;
    try {
      result = method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    if (isWrite) {
      pass();
    }
    return result;
  }

  private synchronized void note(String write) {
    writes.add(write);
  }

  private synchronized void pass() {
    if (hasCrashed) {
      throw new Crash();
    }
    if (passed++ == moment) {
      try {
        action.run();
      } catch (Crash crash) {
        hasCrashed = true;
        throw crash;
      }
    }
  }
}
