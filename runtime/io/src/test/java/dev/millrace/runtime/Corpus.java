package dev.millrace.runtime;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The public test files, which are kept outside the repository. */
public final class Corpus {
  private Corpus() {}

  /** Without the files, the calling test is skipped. */
  public static Path folder(String name) {
    String corpus = System.getProperty("millrace.corpus", "");
    assumeTrue(!corpus.isEmpty(), "millrace.corpus does not name the public test files");
    return Path.of(corpus, name);
  }
}
