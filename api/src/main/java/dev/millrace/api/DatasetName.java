package dev.millrace.api;

/** The alias of a stored dataset: its path below the warehouse, with no leading {@code /}. */
public record DatasetName(String alias) {
  public DatasetName {
    alias = alias.startsWith("/") ? alias.substring(1) : alias;
  }

  @Override
  public String toString() {
    return alias;
  }
}
