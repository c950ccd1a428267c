package dev.millrace.runtime.lineage;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A transform, or rows that transforms read or write. Compared by identity. */
public final class Vertex {
  /** What a vertex stands for. */
  public enum Kind {
    SOURCE,
    DATASET,
    /** An unstored output. */
    RESULT,
    TRANSFORM
  }

  final List<Vertex> before = new ArrayList<>();
  final List<Vertex> after = new ArrayList<>();
  @Nullable Schema schema;
  @Nullable Step step;
  boolean hasColumnLineage;

  private final String id;
  private final Kind kind;
  private final String name;

  Vertex(String id, Kind kind, String name) {
    this.id = id;
    this.kind = kind;
    this.name = name;
  }

  /** Unique in its graph, and made of letters and digits alone. */
  public String id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  /**
   * An alias or a transform's name. One of several results is {@code transform.output}, and a
   * transform's name that two pipelines have is {@code pipeline.transform}.
   */
  public String name() {
    return name;
  }

  /** The transform itself, or the one that makes these rows if it is in the graph. */
  public Optional<Step> step() {
    return Optional.ofNullable(step);
  }

  /** The columns, where planning could learn them. */
  public Optional<Schema> schema() {
    return Optional.ofNullable(schema);
  }

  /** Whether it is known which columns feed these rows, as it is not behind a native transform. */
  public boolean hasColumnLineage() {
    return hasColumnLineage;
  }

  /**
   * A transform's inputs and the transforms that it depends on, or the transform that makes rows.
   */
  public List<Vertex> before() {
    return Collections.unmodifiableList(before);
  }

  public List<Vertex> after() {
    return Collections.unmodifiableList(after);
  }

  @Override
  public String toString() {
    return name;
  }
}
