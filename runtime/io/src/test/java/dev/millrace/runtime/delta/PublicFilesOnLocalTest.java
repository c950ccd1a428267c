package dev.millrace.runtime.delta;

class PublicFilesOnLocalTest extends PublicFilesOnEngine {
  PublicFilesOnLocalTest() {
    super("local");
  }
}
