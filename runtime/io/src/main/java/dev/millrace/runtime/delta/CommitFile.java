package dev.millrace.runtime.delta;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableCommit;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One commit's actions, one to a line. */
record CommitFile(LogFolder log, long version, Location file, String text) {
  /** The action of this name, found without parsing the commit's other lines. */
  LogJson action(String name) {
    String quoted = "\"".concat(name).concat("\"");
    return text.lines()
        .filter(line -> line.contains(quoted))
        .map(line -> parse(line).get(name))
        .filter(LogJson::isPresent)
        .findFirst()
        .orElse(LogJson.MISSING);
  }

  TableCommit toCommit() {
    List<DataFile> added = new ArrayList<>();
    List<DataFile> removed = new ArrayList<>();
    LogJson info = LogJson.MISSING;
    Map<String, String> properties = null;
    for (LogJson line : text.lines().filter(line -> !line.isBlank()).map(this::parse).toList()) {
      if (changesData(line.get("add"))) {
        added.add(DataFiles.of(line.get("add")));
      } else if (changesData(line.get("remove"))) {
        removed.add(DataFiles.of(line.get("remove")));
      } else if (line.get("commitInfo").isPresent()) {
        info = line.get("commitInfo");
      } else if (line.get("metaData").isPresent()) {
        properties = TableMetadata.of(line.get("metaData")).properties();
      }
    }
    return new TableCommit(
        version,
        timeOf(info),
        info.get("operation").text(),
        List.copyOf(added),
        List.copyOf(removed),
        properties);
  }

  Instant time() {
    return timeOf(action("commitInfo"));
  }

  private Instant timeOf(LogJson info) {
    long time = info.get("inCommitTimestamp").number(info.get("timestamp").number(-1));
    return Instant.ofEpochMilli(time < 0 ? modified() : time);
  }

  private static boolean changesData(LogJson action) {
    return action.isPresent() && !action.get("dataChange").text().equals("false");
  }

  private long modified() {
    try {
      return file.stat().map(Location.Entry::modified).orElse(0L);
    } catch (IOException e) {
      throw log.unreadable(e.toString(), e);
    }
  }

  private LogJson parse(String line) {
    try {
      return LogJson.parse(line);
    } catch (IOException e) {
      throw log.unreadable(
          "commit " + file.name() + " is cut off or damaged. Restore it from a copy", e);
    }
  }
}
