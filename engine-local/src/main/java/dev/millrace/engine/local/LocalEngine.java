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
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.spill.Budget;
import dev.millrace.engine.local.spill.Claim;
import dev.millrace.engine.local.spill.Holdings;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.table.TableSource;
import dev.millrace.engine.local.table.Tables;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** Evaluates plans on columnar batches, and gives native transforms Tablesaw tables. */
final class LocalEngine implements Engine<Table> {
  /** Gives back the memory of results, and of readers that nobody closed, once they are garbage. */
  private static final Cleaner CLEANER = Cleaner.create();

  private static final int SHALLOW_LEVELS = 100;

  private final Workers workers;

  private final Budget budget;

  /** Results are held for long, so they leave half of the budget to operators. */
  private final Budget forResults;

  LocalEngine(EngineRequest request) {
    LocalSettings settings = LocalSettings.of(request.settings());
    this.workers = new Workers(settings.threads(), request.classLoader());
    this.budget = new Budget(settings.memory());
    this.forResults = budget.half();
  }

  @Override
  public BatchReader rows(Plan plan) {
    Holdings holdings = new Holdings(budget, workers);
    return new Rows(
        start(
            plan, holdings, flow -> isDeep(plan) ? flow.readAhead(workers) : flow.stream(workers)),
        holdings);
  }

  private static final class Rows implements BatchReader {
    private final BatchReader rows;
    private final Cleaner.Cleanable holdings;

    Rows(BatchReader rows, Holdings holdings) {
      this.rows = rows;
      this.holdings = CLEANER.register(this, holdings::close);
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = null;
      try {
        batch = rows.next();
        return batch;
      } catch (OutOfMemoryError e) {
        rows.close();
        throw outOfMemory(e);
      } finally {
        if (batch == null) {
          holdings.clean();
        }
        Reference.reachabilityFence(this);
      }
    }

    @Override
    public void close() {
      try {
        rows.close();
      } finally {
        holdings.clean();
      }
    }
  }

  @Override
  public Plan retain(Plan plan) {
    return new Plan.Scan(run(plan, flow -> keep("result", plan, flow)));
  }

  /** The rows are taken in order, so that of several failures it is always the first that shows. */
  @Override
  public MemorySource collect(String name, Plan plan) {
    return run(
        plan,
        flow -> keep(name, plan, new Flow(List.of(new Morsel(0, () -> flow.stream(workers))))));
  }

  private MemorySource keep(String name, Plan plan, Flow flow) {
    Claim claim = Claim.ofResult(forResults);
    try {
      MemorySource rows = KeptRows.toReread(plan.schema(), flow, claim, workers).toSource(name);
      CLEANER.register(rows, claim::release);
      return rows;
    } catch (RuntimeException | Error e) {
      claim.close();
      throw e;
    }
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
    try (Holdings holdings = new Holdings(budget, workers)) {
      return start(plan, holdings, reader);
    }
  }

  /** Closes the holdings if it fails. */
  private <T> T start(Plan plan, Holdings holdings, Function<Flow, T> reader) {
    Supplier<T> work = () -> reader.apply(new Execution(holdings).start(plan));
    try {
      return isDeep(plan) ? workers.call(work) : work.get();
    } catch (OutOfMemoryError e) {
      holdings.close();
      throw outOfMemory(e);
    } catch (RuntimeException | Error e) {
      holdings.close();
      throw e;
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
            + "). It cannot spill a Table, nor divide one window partition, one group's values or one join key's rows. Use --engine spark, or give Java a larger heap with -Xmx.",
        cause);
  }
}
