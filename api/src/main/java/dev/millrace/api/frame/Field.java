package dev.millrace.api.frame;

import java.io.Serializable;

/** A column, or a field of a struct. */
public record Field(String name, Type type) implements Serializable {
  @Override
  public String toString() {
    return name + " " + type;
  }
}
