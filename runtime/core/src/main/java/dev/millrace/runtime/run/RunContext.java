package dev.millrace.runtime.run;

import dev.millrace.runtime.decide.StateRules;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.store.Warehouse;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all transforms of one run or preview share.
 *
 * @param now what the clock reads in all of its frames
 * @param resources objects that the caller gave for {@code context.resource}
 * @param checkLock fails unless this run is still the warehouse's one writer
 */
public record RunContext(
    boolean preview,
    Instant now,
    @Nullable String branch,
    StateRules states,
    PinnedData pins,
    Engines engines,
    Events events,
    Secrets secrets,
    List<Object> resources,
    ClassLoader classLoader,
    Runnable checkLock) {

  Warehouse warehouse() {
    return pins.warehouse();
  }

  /** Hooks may reach the outside world, which a branch leaves alone unless it is asked by name. */
  boolean firesHooksOf(Step step) {
    return !preview && (branch == null || step.isNamed());
  }
}
