package dev.millrace.runtime.source.text;

import dev.millrace.runtime.source.file.FileBytes;
import dev.millrace.runtime.source.file.ListedFile;

/** A file to read as text. The path of one in an archive goes on below the archive's. */
public record TextPart(ListedFile file, FileBytes bytes, TextFormat format) {}
