package dev.millrace.api;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * An annotated method, and the object on which it is called.
 *
 * @param readyMade whether the user made the object, so that its state may come from anywhere
 */
public record DeclaringMethod(Method method, Object target, boolean readyMade) {
  /** Calls the method, and throws what it throws. */
  @Nullable Object call(@Nullable Object... arguments) throws Exception {
    return invoke(method, target, arguments);
  }

  static @Nullable Object invoke(
      Method method, @Nullable Object target, @Nullable Object... arguments) throws Exception {
    try {
      method.setAccessible(true);
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    }
  }
}
