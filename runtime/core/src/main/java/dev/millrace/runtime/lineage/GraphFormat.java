package dev.millrace.runtime.lineage;

/** The notations in which a graph or a trace is written. In each, names stay text. */
public enum GraphFormat {
  TEXT,
  MERMAID,
  DOT;

  public String write(Lineage lineage) {
    return this == TEXT ? Outline.of(lineage) : write(Diagram.of(lineage));
  }

  public String write(Trace trace) {
    return this == TEXT ? Outline.of(trace) : write(Diagram.of(trace));
  }

  private String write(Diagram diagram) {
    return this == MERMAID ? diagram.mermaid() : diagram.dot();
  }
}
