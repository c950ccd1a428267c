package dev.millrace.runtime.maintain;

import java.util.Map;

/**
 * What a decision says about a transform's derived outputs.
 *
 * @param outputs by name. Any other is simply rebuilt
 * @param keepsEqualRows whether an output that comes out as it was is left alone
 */
public record Maintenance(Map<String, Refresh> outputs, boolean keepsEqualRows) {
  public static final Maintenance NONE = new Maintenance(Map.of(), false);

  /** Whether the outputs follow their inputs' changes. */
  public boolean maintains() {
    return !outputs.isEmpty() && outputs.values().stream().allMatch(Refresh::maintains);
  }
}
