package dev.millrace.runtime.event;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.MemorySource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * A finished run or preview.
 *
 * @param transforms in the plan's order
 * @param results the rows that are in memory: each final unstored result, cut to its first rows in
 *     a run, and in a preview each would-be dataset
 */
public record RunResult(
    String execution,
    Instant started,
    Duration duration,
    List<TransformResult> transforms,
    List<Rows> results) {
  /**
   * Rows under the name that an export gives them: the alias, or else the transform's name, with
   * {@code .output} after it when there are several.
   *
   * @param complete false when these are only the first rows
   */
  public record Rows(String name, boolean stored, boolean complete, MemorySource source) {}

  public boolean succeeded() {
    return transforms.stream().noneMatch(transform -> transform.status().isFailure());
  }

  public TransformResult transform(String name) {
    return transforms.stream()
        .filter(transform -> transform.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new MillraceException(
                    "No transform '"
                        + name
                        + "' in this run"
                        + Names.hint(
                            name, transforms.stream().map(TransformResult::name).toList())));
  }

  /** The rows of a would-be dataset or a final result. */
  public MemorySource rows(String name) {
    return results.stream()
        .filter(rows -> rows.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new MillraceException(
                    "No result '"
                        + name
                        + "' in this run"
                        + Names.hint(name, results.stream().map(Rows::name).toList())))
        .source();
  }
}
