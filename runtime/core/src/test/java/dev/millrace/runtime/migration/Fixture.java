package dev.millrace.runtime.migration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.Branches;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.DeltaStore;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A copy of one of the projects that the release with format 1 has left. */
record Fixture(Path folder) {
  private static final Path ORIGINALS = Path.of("src/test/resources/format-1");

  static List<String> names() throws IOException {
    try (Stream<Path> all = Files.list(ORIGINALS)) {
      return all.filter(Files::isDirectory)
          .map(path -> path.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  static Fixture copy(String name, Path parent) throws IOException {
    Fixture copy = new Fixture(parent.resolve(name));
    for (Map.Entry<String, String> file :
        new Fixture(ORIGINALS.resolve(name)).contents().entrySet()) {
      copy.write(file.getKey(), file.getValue().replace("/FIXTURES/", parent.toUri().getRawPath()));
    }
    copy.renewDigestsOfClones();
    return copy;
  }

  /** A digest covers the paths of main's files, which are others in this copy. */
  private void renewDigestsOfClones() throws IOException {
    Branches branches = new Branches(store());
    for (String name : branches.names()) {
      DatasetStore branch = branches.store(name);
      for (DatasetName dataset : branch.list()) {
        TableVersion table = branch.latest(dataset).orElseThrow();
        StoredJson record =
            branch
                .readJson(new OldFolder(branch, dataset).latestRecord().orElseThrow())
                .orElseThrow();
        String digest = FileDigest.of(table.files()).toString();
        for (Map.Entry<String, String> file : contents().entrySet()) {
          write(file.getKey(), file.getValue().replace(record.text("files"), digest));
        }
      }
    }
  }

  DatasetStore store() {
    return new DeltaStore(Location.of(folder.resolve("warehouse")));
  }

  Millrace.Builder builder(Class<?> pipeline) {
    return Millrace.builder().baseFolder(folder).source("raw", "raw").pipeline(pipeline);
  }

  /** The bytes of every file, by path. */
  Map<String, String> contents() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        contents.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return contents;
  }

  void write(String path, String content) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), content, ISO_8859_1);
  }
}
