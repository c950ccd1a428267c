package dev.millrace.runtime.sink;

import java.util.List;

class SqliteSinkIT extends TableSinkCases {
  @Override
  protected String url() {
    return "jdbc:sqlite:" + folder.resolve("out.db");
  }

  @Override
  protected List<String> exactValues() {
    return List.of(
        "1",
        "-128",
        "0.1",
        "-0.15",
        "123456789012345678901234567890123456.78",
        "1500-01-31",
        "2040-03-31T02:30:00.000001Z",
        "2024-03-31T02:30:01.000000",
        "A\\",
        "[\"a\\\"b\"]");
  }
}
