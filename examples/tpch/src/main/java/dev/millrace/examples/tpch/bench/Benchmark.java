package dev.millrace.examples.tpch.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs Millrace and its peers in turn on the same data, and prints a Markdown table of their times.
 */
public final class Benchmark {
  private static final String USAGE =
      "usage: examples/tpch/benchmark [--only GROUP[,GROUP]] [--runs N] [--scale S] [--data FOLDER] [--python PROGRAM] [--queries QUERY[,QUERY]] [--postgres URL]";

  private Benchmark() {}

  /** Exits with 1 when a contender fails or results differ. A missed target is only reported. */
  public static void main(String[] arguments) throws IOException {
    Map<String, Group> groups = groups();
    Settings settings;
    try {
      settings = Settings.parse(List.of(arguments), List.copyOf(groups.keySet()));
    } catch (IllegalArgumentException e) {
      System.err.println(
          e.getMessage() + "\n" + USAGE + "\ngroups: " + String.join(", ", groups.keySet()));
      System.exit(2);
      return;
    }
    Report report = new Report(System.out);
    report.begin(settings);
    try (Harness harness = new Harness(settings, report)) {
      for (String name : settings.groups()) {
        try {
          requireNonNull(groups.get(name)).run(harness);
        } catch (Exception e) {
          report.failed(name, e);
        }
      }
    }
    System.exit(report.isSound() ? 0 : 1);
  }

  private static Map<String, Group> groups() {
    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put("chain", StoredGroups::chain);
    groups.put("fanout", StoredGroups::fanOut);
    groups.put("shop", StoredGroups::shop);
    groups.put("preview", PreviewGroup::run);
    groups.put("watch", WatchGroup::ofLandings);
    groups.put("watch-preview", WatchGroup::ofSaves);
    groups.put("load", StoredGroups::load);
    groups.put("warm", WarmGroup::run);
    groups.put("operations", OperationsGroup::run);
    groups.put("queries", QueryGroups::local);
    groups.put("spark-queries", QueryGroups::onSpark);
    groups.put("cluster-queries", QueryGroups::onCluster);
    groups.put("spill", QueryGroups::spilling);
    groups.put("tpcds", TpcdsGroup::run);
    groups.put("sql", SqlGroup::run);
    groups.put("sql-preview", PreviewGroup::ofSql);
    groups.put("maintain", MaintenanceGroup::single);
    groups.put("maintain-queries", MaintenanceGroup::queries);
    groups.put("sink", SinkGroup::run);
    groups.put("planning", PlanningGroup::run);
    groups.put("wide", WideGroup::run);
    groups.put("interfaces", InterfacesGroup::run);
    return groups;
  }

  private interface Group {
    void run(Harness harness) throws Exception;
  }
}
