package dev.millrace.runtime.store;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code and declarations under which a build ran.
 *
 * @param key the build key, which changes with anything else here
 * @param code a hash of what shapes the rows, whatever things are named. Where it is null, nothing
 *     is known but {@code key} and {@code semanticVersion}
 * @param plan a hash of the portable plans, where they can be known
 * @param checks a hash of all checks
 * @param rules a hash of each check on a stored output
 * @param semanticVersion null unless the transform was incremental
 * @param wiring the aliases that the parameters were given, in order, since the hashes know inputs
 *     only by their places
 * @param snapshots the aliases of the inputs that were read with {@code snapshot = true}
 */
public record Recipe(
    String key,
    @Nullable String code,
    @Nullable String plan,
    @Nullable String checks,
    Set<String> rules,
    @Nullable Integer semanticVersion,
    List<String> wiring,
    Set<String> snapshots) {

  public boolean isKnown() {
    return code != null;
  }

  public Recipe withRules(Set<String> judged) {
    return new Recipe(key, code, plan, checks, judged, semanticVersion, wiring, snapshots);
  }
}
