package dev.millrace.sql;

class QueriesOnSparkIT extends QueriesTest {
  @Override
  String engine() {
    return "spark";
  }
}
