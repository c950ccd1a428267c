package dev.millrace.runtime;

import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.TransformBuilder;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.store.MemoryStore;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;

/** A file on an object store is known by its content, and not by its ETag. */
class ObjectStoreTest extends ProjectTestBase {
  /** The local disk under the scheme {@code tagged}, with a new ETag for each upload. */
  public static final class TaggedFileSystem extends RawLocalFileSystem {
    static volatile int uploads;

    @Override
    public URI getUri() {
      return URI.create("tagged:///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      return new Tagged(super.getFileStatus(path));
    }
  }

  private static final class Tagged extends FileStatus implements EtagSource {
    Tagged(FileStatus file) {
      super(file.getLen(), file.isDirectory(), 1, 1, file.getModificationTime(), file.getPath());
    }

    @Override
    public String getEtag() {
      return "upload-" + TaggedFileSystem.uploads;
    }
  }

  @Test
  void theSameBytesAreNoChangeWhereverTheyLie() {
    MemoryStore datasets = new MemoryStore();
    TransformBuilder load = copying("load", "raw").output("out").incremental();
    try (TestProject onDisk = TestProject.inMemory(folder, builder -> builder.inMemory(datasets))) {
      onDisk.with(load).write("raw/1.csv", "id", "1").run();
    }
    project =
        TestProject.inMemory(
            folder,
            builder ->
                builder
                    .inMemory(datasets)
                    .fileSystemSetting("fs.tagged.impl", TaggedFileSystem.class.getName())
                    .source("raw", "tagged://" + folder.resolve("raw")));

    assertThat(project.with(load).run().transform("load").status()).isEqualTo(Status.CURRENT);
    assertThat(project.write("raw/2.csv", "id", "2").run().transform("load").incremental())
        .isTrue();
    TaggedFileSystem.uploads = 1;
    assertThat(project.run().transform("load").status()).isEqualTo(Status.CURRENT);
    TaggedFileSystem.uploads = 2;
    assertThat(project.write("raw/2.csv", "id", "3").stop("load"))
        .contains("'2.csv' of raw changed");
  }
}
