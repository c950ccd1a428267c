package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A warehouse's tables, and the files that Millrace keeps beside them. Runs, previews and tests do
 * the same things to this, and differ only in which store they get.
 *
 * <p>A path is relative to the warehouse, with {@code /} between its parts.
 */
public interface DatasetStore {
  /** By alias. */
  List<DatasetName> list();

  Optional<TableVersion> latest(DatasetName dataset);

  /** Why no table can be made under this alias. */
  Optional<String> obstacle(DatasetName dataset);

  /** What a {@link Materializer} knows the table by. */
  URI uri(DatasetName dataset);

  /** Where a file of the table lies. As a path, this is valid in a clone of the table too. */
  URI locate(DatasetName dataset, DataFile file);

  /** What writes the tables. The engine is opened only if it is needed. */
  Materializer materializer(Supplier<Engine<?>> engine);

  /** The store in a folder of this one. */
  DatasetStore within(String folder);

  Optional<byte[]> read(String path);

  /** The names in a folder, or none when it does not exist. */
  List<String> names(String folder);

  /** Makes or replaces a file in one step. It is durable when this returns. */
  void write(String path, byte[] content);

  /** Deletes a file, or a folder with its tables, if it exists. */
  void delete(String path);

  /** Moves a dataset's folder. Calling it again finishes a move that was cut short. */
  void move(DatasetName from, DatasetName to);

  /** None when the file is missing or damaged. Fails if a newer release wrote it. */
  default Optional<StoredJson> readJson(String path) {
    try {
      Optional<byte[]> content = read(path);
      return content.isEmpty() ? Optional.empty() : Optional.of(StoredJson.of(content.get(), path));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
