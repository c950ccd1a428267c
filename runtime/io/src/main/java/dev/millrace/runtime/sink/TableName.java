package dev.millrace.runtime.sink;

/** A table in a schema, which MySQL calls a database. */
record TableName(String schema, String name) {
  /** Reads {@code NAME} or {@code SCHEMA.NAME}. */
  static TableName of(String written, String defaultSchema) {
    int dot = written.lastIndexOf('.');
    return new TableName(
        dot < 0 ? defaultSchema : written.substring(0, dot), written.substring(dot + 1));
  }

  TableName sibling(String other) {
    return new TableName(schema, other);
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
