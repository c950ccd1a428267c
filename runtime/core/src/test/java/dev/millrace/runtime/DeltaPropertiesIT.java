package dev.millrace.runtime;

import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * The properties that run in memory by the hundred, on real Delta tables. {@code -Dmillrace.rounds}
 * makes the history longer.
 */
class DeltaPropertiesIT {
  @Property(tries = 1, seed = "3", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void incrementalChainAlwaysEqualsARebuild(@ForAll long seed) throws IOException {
    onDelta(
        rig ->
            new RandomHistory(rig, seed, Optional.of(new Outsider(rig)))
                .play(Integer.getInteger("millrace.rounds", 10)));
  }

  @Property(tries = 1, seed = "5", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void mergeAndHistoryFollowTheModel(@ForAll long seed) throws IOException {
    onDelta(rig -> KeyedModesPropertyTest.check(rig, new Random(seed), 5));
  }

  private static void onDelta(Consumer<Rig> test) throws IOException {
    Path folder = Files.createTempDirectory("millrace");
    try (Rig rig = Rig.onDelta(folder)) {
      test.accept(rig);
    } finally {
      Location.of(folder).delete();
    }
  }
}
