package dev.millrace.api;

import dev.millrace.api.frame.Frame;

/** What one call of a transform is given, by the names that its definition declares. */
public interface Arguments {
  /** A frame, an {@link InputHandle} or another transform's value, as the input is declared. */
  <T> T input(String name, Class<T> type);

  /** A portable frame. */
  default Frame frame(String name) {
    return input(name, Frame.class);
  }

  <F> Emitter<F> emitter(String name);

  <F> OutputHandle<F> output(String name);

  /** A parameter's value, of its declared type. */
  <T> T param(String name, Class<T> type);

  TransformContext context();
}
