package dev.millrace.api;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An annotated method as a {@link Compute}.
 *
 * @param components the outputs in the returned record, or none for a single result
 */
record MethodCall(
    DeclaringMethod declared, List<Argument> parameters, List<RecordComponent> components)
    implements Compute {
  /** Finds one parameter's value. */
  interface Argument {
    @Nullable Object from(Arguments arguments);
  }

  @Override
  public @Nullable Object apply(Arguments arguments) throws Exception {
    @Nullable Object[] values = new Object[parameters.size()];
    for (int index = 0; index < values.length; index++) {
      values[index] = parameters.get(index).from(arguments);
    }
    Object result = declared.call(values);
    if (result == null || components.isEmpty()) {
      return result;
    }
    Map<String, @Nullable Object> outputs = new LinkedHashMap<>();
    for (RecordComponent component : components) {
      outputs.put(component.getName(), DeclaringMethod.invoke(component.getAccessor(), result));
    }
    // With one returned output, a compute gives that output and not a map.
    return outputs.size() == 1 ? outputs.values().iterator().next() : outputs;
  }
}
