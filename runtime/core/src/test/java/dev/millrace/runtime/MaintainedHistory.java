package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.rowNumber;
import static dev.millrace.api.frame.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Window;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Random changes to the inputs of derived datasets, each of which has a twin that is always
 * rebuilt.
 */
final class MaintainedHistory {
  static final RunOptions ALWAYS = RunOptions.ALL.maintaining(MaintainMode.ALWAYS);

  private static final Map<String, Compute> QUERIES =
      new TreeMap<>(
          Map.of(
              "joined",
                  in ->
                      in.frame("orders")
                          .join(in.frame("customers"), JoinType.LEFT, "customer")
                          .drop("id"),
              "revenue",
                  in ->
                      in.frame("orders")
                          .join(in.frame("customers"), "customer")
                          .groupBy("country")
                          .agg(sum("amount").as("total"), max("amount").as("most")),
              "means",
                  in ->
                      in.frame("orders")
                          .groupBy("customer")
                          .agg(avg("amount").as("mean"))
                          .join(in.frame("customers"), "customer")
                          .orderBy("customer"),
              "idle",
                  in -> in.frame("customers").join(in.frame("orders"), JoinType.ANTI, "customer"),
              "best",
                  in ->
                      in.frame("orders")
                          .filter(
                              rowNumber()
                                  .over(
                                      Window.partitionBy("customer")
                                          .orderBy(desc("amount"), col("id")))
                                  .le(2)),
              "sizes",
                  in ->
                      in.frame("orders")
                          .groupBy("customer")
                          .count()
                          .groupBy("count")
                          .agg(count().as("customers"))));

  private final TestProject project;
  private final Random random;
  private int batches;
  private int built;
  private int maintained;

  MaintainedHistory(TestProject project, long seed) {
    this.project = declared(project);
    this.random = new Random(seed);
    replaceCustomers();
    mergeOrders();
  }

  static TestProject declared(TestProject project) {
    List<Object> transforms = new ArrayList<>();
    transforms.add(
        Transforms.keyed(
                "raw",
                "orders",
                WriteMode.MERGE,
                new KeySpec(List.of("id"), "batch", "gone", "valid_from", "valid_to"))
            .incremental());
    QUERIES.forEach(
        (name, query) -> {
          transforms.add(derived(name, query));
          transforms.add(derived(name + "_rebuilt", query).always());
        });
    return project.with(transforms.toArray());
  }

  private static TransformBuilder derived(String name, Compute query) {
    return TransformDefinition.builder(name)
        .input("orders")
        .input("customers")
        .output(name)
        .compute(query);
  }

  void mergeOrders() {
    batches++;
    Stream<String> rows =
        random
            .ints(0, 40)
            .distinct()
            .limit(4)
            .mapToObj(
                id ->
                    id
                        + ","
                        + batches
                        + ","
                        + random.nextInt(6)
                        + ","
                        + random.nextInt(5)
                        + ","
                        + (random.nextInt(5) == 0));
    project.write(
        "raw/" + batches + ".csv",
        Stream.concat(Stream.of("id,batch,customer,amount,gone"), rows).toArray(String[]::new));
  }

  private void replaceCustomers() {
    storeCustomers(WriteMode.OVERWRITE, 5);
  }

  private void storeCustomers(WriteMode mode, int count) {
    project.store(
        "customers",
        mode,
        "customer: long, country: string",
        random
            .longs(count, 0, 7)
            .mapToObj(id -> Arrays.<Object>asList(id, id % 3 == 0 ? null : "c" + id % 2))
            .toList());
  }

  /** One thing that may happen between two runs. */
  void disturb() {
    DatasetName derived =
        new DatasetName(List.copyOf(QUERIES.keySet()).get(random.nextInt(QUERIES.size())));
    DatasetName any =
        random.nextBoolean()
            ? derived
            : new DatasetName(random.nextBoolean() ? "orders" : "customers");
    switch (random.nextInt(12)) {
      case 0 -> replaceCustomers();
      case 1 -> storeCustomers(WriteMode.APPEND, 1);
      case 2 -> project.millrace.datasets().optimize(any);
      case 3 -> project.millrace.datasets().vacuum(any);
      case 4 -> restore(any);
      case 5 ->
          project
              .millrace
              .datasets()
              .store(project.table(derived.alias()).read("twice"), derived, WriteMode.APPEND);
      case 6 -> {
        mergeOrders();
        project.runUntilCrash(1 + random.nextInt(6), ALWAYS);
      }
      default -> mergeOrders();
    }
  }

  private void restore(DatasetName dataset) {
    TableVersion table = project.table(dataset.alias());
    table
        .at(random.nextLong(table.version() + 1))
        .filter(earlier -> earlier.files().stream().allMatch(earlier::isReadable))
        .ifPresent(earlier -> project.millrace.datasets().restore(dataset, earlier.version()));
  }

  /**
   * Runs on the history's project or on a branch of it, and compares each dataset with its twin.
   */
  void runAndCompare(TestProject on) {
    RunResult result = on.run(ALWAYS);
    for (String name : QUERIES.keySet()) {
      assertThat(on.rows(name))
          .as("%s, as %s", name, result.transform(name).reason())
          .isEqualTo(on.rows(name + "_rebuilt"));
      built += result.transform(name).status() == Status.SUCCEEDED ? 1 : 0;
      maintained += result.transform(name).incremental() ? 1 : 0;
    }
  }

  double shareMaintained() {
    return (double) maintained / built;
  }
}
