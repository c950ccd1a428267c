package dev.millrace.api;

/** Runs after a transform's commits, or after its failure. */
@FunctionalInterface
public interface Hook {
  void run(TransformContext context) throws Exception;
}
