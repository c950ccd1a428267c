package dev.millrace.runtime.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Leases on Hadoop's own file system for the local disk. */
class LeaseTest {
  @TempDir Path folder;

  private WriterLock take(Duration term) {
    Location leases = HadoopLocation.of("file", null, folder.toString(), Map.of());
    return new Lease(leases, term).await(leases, Duration.ZERO, holder -> {});
  }

  @Test
  void secondWriterIsRefusedUntilTheFirstReleases() {
    try (WriterLock first = take(Lease.TERM)) {
      assertThatThrownBy(() -> take(Lease.TERM))
          .hasMessageContainingAll("Another writer", "ends within 60 seconds");
      first.check();
    }
    take(Lease.TERM).close();
    assertThat(folder.resolve("000000000001")).doesNotExist();
    assertThat(folder.resolve("000000000001.released")).doesNotExist();
    assertThat(folder.resolve("000000000002.released")).exists();
  }

  @Test
  void leaseThatRanOutIsTakenAndItsFormerHolderCommitsNoMore() throws IOException {
    Duration term = Duration.ofHours(1);
    WriterLock stalled = take(term);
    Files.setLastModifiedTime(
        folder.resolve("000000000001"), FileTime.from(Instant.now().minus(term.multipliedBy(2))));
    try (WriterLock next = take(term)) {
      assertThatThrownBy(stalled::check).hasMessageContaining("another writer took it");
      stalled.close();
      next.check();
      assertThatThrownBy(() -> take(term)).hasMessageContaining("Another writer");
    }
  }

  @Test
  void holderRenewsItsLeaseUnasked() throws Exception {
    try (WriterLock lock = take(Duration.ofSeconds(3))) {
      File file = folder.resolve("000000000001.renewed").toFile();
      long taken = file.lastModified();
      for (int wait = 0; wait < 600 && file.lastModified() == taken; wait++) {
        Thread.sleep(100);
      }
      assertThat(file.lastModified()).isNotEqualTo(taken);
      lock.check();
    }
  }
}
