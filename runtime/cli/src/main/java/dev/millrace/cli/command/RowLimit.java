package dev.millrace.cli.command;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a number of rows, or {@code all}. */
final class RowLimit implements ITypeConverter<Long> {
  static final long ALL = Long.MAX_VALUE;

  @Override
  public Long convert(String text) {
    if (text.equalsIgnoreCase("all")) {
      return ALL;
    }
    if (!text.matches("[0-9]{1,18}")) {
      throw new TypeConversionException("'" + text + "' is neither a number of rows nor 'all'");
    }
    return Long.valueOf(text);
  }
}
