package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A short cut over whole vectors for a {@link RowFunction}. It declines a batch by returning null
 * or throwing an {@code ArithmeticException}, and then the row function decides, so a loop need not
 * tell a real overflow from what lies in a null row.
 */
@FunctionalInterface
interface Loop {
  Loop NONE = arguments -> null;

  @Nullable Vector apply(Vector[] arguments);
}
