package dev.millrace.runtime.source.text;

import dev.millrace.runtime.source.file.ListedFile;

/** A text file, or one in an archive, whose path then goes on below the archive's. */
public record TextPart(ListedFile file, TextLayout layout) {}
