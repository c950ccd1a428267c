package dev.millrace.engine.local;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.table.TableSource;
import dev.millrace.engine.local.table.Tables;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** Evaluates plans on columnar batches, and gives native transforms Tablesaw tables. */
final class LocalEngine implements Engine<Table> {
  private static final String THREADS = "threads";
  private static final int SHALLOW_LEVELS = 100;

  private final Workers workers;

  LocalEngine(EngineRequest request) {
    this.workers = new Workers(threads(request.settings()), request.classLoader());
  }

  @Override
  public BatchReader rows(Plan plan) {
    BatchReader rows =
        run(plan, flow -> isDeep(plan) ? flow.readAhead(workers) : flow.stream(workers));
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        try {
          return rows.next();
        } catch (OutOfMemoryError e) {
          rows.close();
          throw outOfMemory(e);
        }
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  @Override
  public Plan retain(Plan plan) {
    return new Plan.Scan(
        new MemorySource("result", plan.schema(), run(plan, flow -> flow.toList(workers))));
  }

  @Override
  public void prepareOwnFrames() {
    Tables.initialize();
  }

  @Override
  public Table evaluate(Plan plan) {
    return run(plan, flow -> Tables.of(plan.schema(), flow.toList(workers), workers));
  }

  @Override
  public Schema schema(Table frame) {
    return TableSource.of(frame).schema();
  }

  @Override
  public <T> T within(String transform, Callable<T> work) throws Exception {
    try {
      return work.call();
    } catch (OutOfMemoryError e) {
      throw outOfMemory(e);
    }
  }

  @Override
  public void close() {
    workers.close();
  }

  private <T> T run(Plan plan, Function<Flow, T> reader) {
    Supplier<T> work = () -> reader.apply(new Execution(workers).start(plan));
    try {
      return isDeep(plan) ? workers.call(work) : work.get();
    } catch (OutOfMemoryError e) {
      throw outOfMemory(e);
    }
  }

  /** Whether walking the plan might overflow the caller's stack. */
  private static boolean isDeep(Plan plan) {
    IdentityHashMap<Plan, Integer> depths = new IdentityHashMap<>();
    for (Plan node : plan.nodes()) {
      int depth =
          1
              + node.inputs().stream()
                  .mapToInt(input -> requireNonNull(depths.get(input)))
                  .max()
                  .orElse(0);
      if (depth > SHALLOW_LEVELS
          || node.terms().stream().anyMatch(term -> term.height() > SHALLOW_LEVELS)) {
        return true;
      }
      depths.put(node, depth);
    }
    return false;
  }

  private static MillraceException outOfMemory(OutOfMemoryError cause) {
    return new MillraceException(
        "The data does not fit in the local engine's memory, a heap of "
            + (Runtime.getRuntime().maxMemory() >> 20)
            + " MB ("
            + cause.getMessage()
            + "). Use --engine spark, which spills to disk, or give Java a larger heap with -Xmx.",
        cause);
  }

  private static int threads(Map<String, String> settings) {
    for (String name : settings.keySet()) {
      if (!name.equals(THREADS)) {
        throw new MillraceException(
            "The local engine has no setting '"
                + name
                + "'. Its only setting is '"
                + THREADS
                + "'.");
      }
    }
    String threads = settings.get(THREADS);
    if (threads == null) {
      return Runtime.getRuntime().availableProcessors();
    }
    if (!threads.matches("[1-9][0-9]{0,2}")) {
      throw new MillraceException(
          "The local engine's '"
              + THREADS
              + "' is '"
              + threads
              + "', but must be a whole number from 1 to 999.");
    }
    return Integer.parseInt(threads);
  }
}
