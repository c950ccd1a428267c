package dev.millrace.runtime.delta;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.storage.HadoopAccess;
import dev.millrace.runtime.storage.Location;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** One version of a table, as a Delta library puts it together from checkpoints and commits. */
interface Snapshot {
  TableMetadata metadata();

  Protocol protocol();

  List<DataFile> files();

  static Configuration configuration(Location table) {
    Configuration configuration = HadoopAccess.configuration(table);
    // Hadoop's usual local file system refuses a file whose hidden checksum another writer left
    // stale.
    configuration.set("fs.file.impl", RawLocalFileSystem.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    configuration.set("delta.logStore.file.impl", DiskLogStore.class.getName());
    configuration.set("io.delta.kernel.logStore.file.impl", DiskLogStore.class.getName());
    return configuration;
  }
}
