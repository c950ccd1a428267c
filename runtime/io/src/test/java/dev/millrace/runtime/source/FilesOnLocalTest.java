package dev.millrace.runtime.source;

class FilesOnLocalTest extends FilesOnEngine {
  FilesOnLocalTest() {
    super("local");
  }
}
