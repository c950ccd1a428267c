package dev.millrace.runtime.migration;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.FileList;
import dev.millrace.runtime.store.FileMark;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.store.Provenance;
import dev.millrace.runtime.store.Recipe;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A build record of format 1.
 *
 * @param build as if it had finished, with every file in batch 0
 * @param version the version that it was committed with, or -1 in a clone of rows that someone else
 *     had changed
 * @param emptyEmitters the aliases of emitters' datasets that had no table yet
 * @param attempt null on the last commit of a build
 */
record OldRecord(
    Build build,
    boolean appended,
    long version,
    FileDigest files,
    List<String> emptyEmitters,
    @Nullable Attempt attempt) {
  /** The time of a file that was gone, and whose rows were in the batches of a failed run. */
  private static final long NO_TIME = -1;

  /**
   * A commit that was not the last of its build.
   *
   * @param finishedVersion the version that readers got meanwhile, with its {@code finishedRecord}
   * @param baseVersion the version before this run's first commit
   * @param baseHasBatches whether that version has batches of an earlier run, which were to stay
   * @param stage what the build is in format 2, if it did not finish
   * @param lastDataset the dataset whose commit was to finish the build, on its closing commits
   * @param lastDatasetRecord the record that it had before
   */
  record Attempt(
      @Nullable String finishedRecord,
      long finishedVersion,
      long baseVersion,
      boolean baseIntact,
      boolean baseHasBatches,
      Build.Stage stage,
      @Nullable DatasetName lastDataset,
      @Nullable String lastDatasetRecord) {}

  static OldRecord parse(StoredJson json) throws IOException {
    try {
      return new OldRecord(
          build(json),
          json.flag("appended"),
          json.number("version"),
          FileDigest.parse(json.text("files")),
          json.texts("unborn"),
          json.has("attempt") ? attempt(json.object("attempt")) : null);
    } catch (IllegalArgumentException | SchemaException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static Build build(StoredJson json) throws IOException {
    Map<String, InputPosition> inputs = new TreeMap<>();
    for (String alias : json.object("inputs").names()) {
      inputs.put(alias, position(json.object("inputs").object(alias)));
    }
    // Every build that kept earlier rows had a semantic version, whether or not it was incremental.
    Integer version = json.has("semanticVersion") ? (int) json.number("semanticVersion") : null;
    return new Build(
        json.text("build"),
        json.text("transform"),
        Build.Stage.FINISHED,
        new Recipe(json.text("key"), null, null, null, Set.of(), version, List.of(), Set.of()),
        version != null,
        inputs,
        json.object("state").toTextMap(),
        Provenance.PLAIN);
  }

  private static InputPosition position(StoredJson json) throws IOException {
    if (json.has("table")) {
      return new InputPosition.Table(
          json.text("table"),
          json.number("version"),
          NO_TIME,
          FileDigest.parse(json.text("digest")),
          Schema.parse(json.text("schema")),
          null);
    }
    if (!json.has("files")) {
      return new InputPosition.Unversioned();
    }
    Map<String, FileMark> marks = new HashMap<>();
    StoredJson files = json.object("files");
    for (String path : files.names()) {
      long modified = files.object(path).number("modified");
      marks.put(
          path,
          new FileMark(files.object(path).text("hash"), "", modified, 0, modified == NO_TIME));
    }
    return new InputPosition.Files(FileList.of(marks), json.textOrNull("decision"));
  }

  private static Build.Stage stage(StoredJson attempt) throws IOException {
    if (!attempt.flag("emitted")) {
      return Build.Stage.OPEN_REPEATABLE;
    }
    return attempt.flag("removedFiles") ? Build.Stage.OPEN_REBUILDING : Build.Stage.OPEN;
  }

  private static Attempt attempt(StoredJson json) throws IOException {
    return new Attempt(
        json.textOrNull("finishedRecord"),
        json.number("finishedVersion"),
        json.number("baseVersion"),
        json.flag("baseIntact"),
        json.flag("baseHasBatches"),
        stage(json),
        json.has("closer") ? new DatasetName(json.text("closer")) : null,
        json.textOrNull("closerRecordBefore"));
  }
}
