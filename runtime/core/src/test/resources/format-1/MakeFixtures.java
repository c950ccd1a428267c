import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.migration.ReleasedPipelines.*;
import dev.millrace.runtime.storage.Location;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;

/** Writes the fixtures below the folder that it is given. It needs the release that wrote format 1. */
public class MakeFixtures {
  static final String[] FIRST = {"1,1,10", "2,1,20", "3,1,-30"};
  static final String[] SECOND = {"4,2,40", "5,2,-50", "6,2,60"};
  static Path root;

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toAbsolutePath();
    try (Millrace spark = new Project("unused", Chain.class).land(1, FIRST).builder().build()) {
      spark.run(RunOptions.ALL); // Keeps one Spark open for all projects.
      make();
    }
    Location.of(root.resolve("unused")).delete();
    tidy();
  }

  static void make() throws Exception {
    new Project("generator", Generator.class).land(1, FIRST).run().land(2, SECOND).crashAfter(2);
    new Project("generator-first-build", Generator.class).land(1, FIRST).crashAfter(2);
    new Project("generator-expired", Generator.class)
        .land(1, FIRST).run().land(2, SECOND).crashAfter(3).expire(2);
    new Project("generator-no-input", Pages.class).run().crashAfter(2);
    new Project("between-appends", TwoAppends.class).land(1, FIRST).run().land(2, SECOND).crashAfter(1);
    new Project("between-first-appends", TwoAppends.class).land(1, FIRST).crashAfter(1);
    new Project("after-appends", TwoAppends.class).land(1, FIRST).run().land(2, SECOND).crashAfter(2);
    new Project("after-overwrite", RunningTotal.class).land(1, FIRST).run().land(2, SECOND).crashAfter(1);
    new Project("void-cursor", VoidCursor.class).run().run();
    new Project("passing-cursor", PassingCursor.class).run().run();
    new Project("expired", Retention.class).land(1, FIRST).run().expire(1).land(2, SECOND).run();
    new Project("branch", Chain.class)
        .land(1, FIRST).run().land(2, SECOND).with(builder -> builder.branch("trial")).run();
    new Project("change-log", ChangeLogs.class)
        .land(1, "1,1,10", "2,1,20").run().land(2, "1,5,-1", "2,5,20").run();
    new Project("quarantine", Quarantine.class).land(1, FIRST).run().land(2, SECOND).run();
    new Project("restored", Quarantine.class).land(1, FIRST).run().land(2, SECOND).run()
        .then(millrace -> millrace.datasets().restore(new DatasetName("clean"), 0));
    new Project("compacted", Chain.class).land(1, FIRST).run().land(2, SECOND).run()
        .then(millrace -> millrace.datasets().optimize(new DatasetName("sales/events")));
    new Project("older-code", Chain.class)
        .with(builder -> builder.param("factor", "100")).land(1, FIRST).run()
        .with(builder -> builder).land(2, SECOND).run();
    new Project("imported-into", Retention.class).land(1, FIRST).run()
        .then(millrace -> {
          DatasetName events = new DatasetName("events");
          millrace.datasets().store(
              millrace.datasets().find(events).orElseThrow().read("events"), events, WriteMode.APPEND);
        });
    new Project("derived", Derived.class).land(1, FIRST).run().land(2, SECOND).run();
    new Project("snapshots", Snapshots.class).land(1, FIRST).run().expire(1).land(2, SECOND).run();
  }

  /** Leaves out checksums, checkpoints, locks and the history, and the name of this folder. */
  static void tidy() throws Exception {
    for (Path file : Files.walk(root).filter(Files::isRegularFile).toList()) {
      String path = file.toString();
      if (path.endsWith(".crc") || path.contains("checkpoint") || path.matches(".*/(warehouse|_branches/[^/]+)/_millrace/.*")) {
        Files.delete(file);
      } else if (path.endsWith(".json")) {
        Files.writeString(file, Files.readString(file).replace(root.toString(), "/FIXTURES"));
      }
    }
  }

  static class Project {
    final Path folder;
    final Class<?> pipeline;
    UnaryOperator<Millrace.Builder> settings = builder -> builder;

    Project(String name, Class<?> pipeline) {
      this.folder = root.resolve(name);
      this.pipeline = pipeline;
    }

    Millrace.Builder builder() {
      return settings.apply(Millrace.builder().baseFolder(folder).source("raw", "raw").pipeline(pipeline));
    }

    Project with(UnaryOperator<Millrace.Builder> changed) {
      settings = changed;
      return this;
    }

    Project land(int file, String... rows) throws Exception {
      Files.createDirectories(folder.resolve("raw"));
      Files.writeString(folder.resolve("raw/" + file + ".csv"), "id,day,amount\n" + String.join("\n", rows) + "\n");
      return this;
    }

    Project expire(int file) throws Exception {
      Files.delete(folder.resolve("raw/" + file + ".csv"));
      return this;
    }

    Project then(Consumer<Millrace> work) {
      try (Millrace millrace = builder().build()) {
        work.accept(millrace);
      }
      return this;
    }

    Project run() {
      return then(millrace -> {
        var result = millrace.run(RunOptions.ALL);
        if (!result.succeeded()) throw new AssertionError(result);
      });
    }

    /** An Error from a listener ends the build right after a commit, with no clean-up. */
    Project crashAfter(int commits) {
      int[] left = {commits};
      try (Millrace millrace = builder().listener(event -> {
        if (event instanceof RunEvent.Committed && --left[0] == 0) throw new Error("crash");
      }).build()) {
        if (millrace.run(RunOptions.ALL).succeeded()) throw new AssertionError(folder + " did not crash");
      }
      return this;
    }
  }
}
