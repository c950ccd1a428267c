package dev.millrace.runtime;

import java.nio.file.Path;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class HistoriesPropertyTest {
  @Property(tries = 60, seed = "7", shrinking = ShrinkingMode.OFF)
  void incrementalChainAlwaysEqualsARebuild(@ForAll long seed) {
    try (Rig rig = Rig.inMemory(Path.of("unused"))) {
      new RandomHistory(rig, seed, Optional.empty()).play(5);
    }
  }
}
