package dev.millrace.runtime.history;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The runs of one warehouse or branch. Reading takes no lock and writes nothing. */
public final class History {
  private final Location root;
  private final Consumer<String> warnings;

  /** {@code warnings} hears of damaged files that a listing passes over. */
  public History(Location root, Consumer<String> warnings) {
    this.root = root;
    this.warnings = warnings;
  }

  /** Newest first. Only so many files are read. */
  public List<Execution> list(long limit) {
    return read(ids(), limit);
  }

  /** As {@link #list}, starting with the given run. */
  public List<Execution> upTo(Execution newest, long limit) {
    return read(ids().stream().filter(id -> id.compareTo(newest.id()) <= 0).toList(), limit);
  }

  private List<Execution> read(List<String> wanted, long limit) {
    List<Execution> executions = new ArrayList<>();
    for (Iterator<String> ids = wanted.iterator(); ids.hasNext() && executions.size() < limit; ) {
      ExecutionFiles files = new ExecutionFiles(root, ids.next());
      try {
        executions.add(read(files));
      } catch (IOException e) {
        warnings.accept(damaged(files.execution(), e).getMessage());
      }
    }
    return executions;
  }

  /**
   * The run with this id, or with the only id that starts or ends so. Null stands for the newest.
   */
  public Execution find(@Nullable String id) {
    List<String> ids = ids();
    if (ids.isEmpty()) {
      throw new MillraceException("No run is recorded in " + root + ".");
    }
    List<String> matching =
        id == null
            ? ids.subList(0, 1)
            : ids.stream().filter(known -> known.startsWith(id) || known.endsWith(id)).toList();
    if (matching.size() != 1) {
      throw new MillraceException(
          matching.isEmpty()
              ? "No run '" + id + "' is recorded in " + root + ". The newest is " + ids.get(0) + "."
              : "'"
                  + id
                  + "' stands for "
                  + matching.size()
                  + " runs, of which the newest is "
                  + matching.get(0)
                  + ". Give more of the id.");
    }
    ExecutionFiles files = new ExecutionFiles(root, matching.get(0));
    try {
      return read(files);
    } catch (IOException e) {
      throw damaged(files.execution(), e);
    }
  }

  /**
   * What the run's transforms logged, in order of time, with when and how each started and ended.
   */
  public List<LogLine> log(Execution execution) {
    ExecutionFiles files = new ExecutionFiles(root, execution.id());
    List<LogLine> lines = new ArrayList<>();
    for (TransformRun transform : execution.transforms()) {
      if (transform.tries() > 0) {
        lines.add(
            new LogLine(transform.started(), transform.name(), "started: " + transform.reason()));
      }
    }
    try {
      lines.addAll(files.readLog());
    } catch (IOException e) {
      throw damaged(files.log(), e);
    }
    for (TransformRun transform : execution.transforms()) {
      // Times are stored to the millisecond, and two roundings must not put an end before a last
      // line.
      Instant end = transform.started().plus(transform.duration()).plusMillis(1);
      transform
          .warnings()
          .forEach(warning -> lines.add(new LogLine(end, transform.name(), "warning: " + warning)));
      if (transform.state() != State.RUNNING && transform.state() != State.NOT_STARTED) {
        String detail =
            transform.error() != null
                ? transform.error()
                : transform.tries() == 0 ? transform.reason() : "";
        lines.add(
            new LogLine(
                end,
                transform.name(),
                transform.state() + (detail.isEmpty() ? "" : ": " + detail)));
      }
    }
    lines.sort(Comparator.comparing(LogLine::time));
    return lines;
  }

  private List<String> ids() {
    try {
      return ExecutionFiles.ids(root);
    } catch (IOException e) {
      throw new MillraceException(
          "Cannot list the history in " + ExecutionFiles.folder(root) + ": " + e, e);
    }
  }

  private static Execution read(ExecutionFiles files) throws IOException {
    Execution execution = files.read();
    if (execution.state() != State.RUNNING || Liveness.isAlive(files, execution)) {
      return execution;
    }
    // It may have finished just now.
    Execution again = files.read();
    return again.state() == State.RUNNING ? again.interrupted() : again;
  }

  private static MillraceException damaged(Location file, IOException cause) {
    return new MillraceException(
        "Cannot read "
            + file
            + ": "
            + String.valueOf(cause.getMessage()).lines().findFirst().orElse("")
            + ". Deleting the file changes no dataset.",
        cause);
  }
}
