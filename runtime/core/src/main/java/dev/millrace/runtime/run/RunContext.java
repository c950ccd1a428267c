package dev.millrace.runtime.run;

import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.store.Warehouse;
import java.util.List;

/**
 * What all transforms of one run or preview share.
 *
 * @param resources objects that the caller gave for {@code context.resource}
 * @param checkLock fails unless this run is still the warehouse's one writer
 */
public record RunContext(
    boolean preview,
    RunFlags options,
    Pins pins,
    Engines engines,
    Events events,
    Secrets secrets,
    List<Object> resources,
    ClassLoader classLoader,
    Runnable checkLock) {
  Warehouse warehouse() {
    return pins.warehouse();
  }
}
