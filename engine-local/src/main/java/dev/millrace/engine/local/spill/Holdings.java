package dev.millrace.engine.local.spill;

import dev.millrace.api.frame.Schema;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The claims of one query's operators. Closing gives back their memory and deletes their files. */
public final class Holdings implements AutoCloseable {
  /** Smaller parts would cost more to keep track of than they hold. */
  private static final long SMALLEST_PART = 256 << 10;

  private final Budget budget;
  private final Workers workers;

  /** In the order of their making, so those of one input stand together. */
  private final List<Claim> claims = new ArrayList<>();

  private final List<Claim> ofSharedResults = new ArrayList<>();

  public Holdings(Budget budget, Workers workers) {
    this.budget = budget;
    this.workers = workers;
  }

  public Workers workers() {
    return workers;
  }

  /** The heap that one part may need, of which each thread works on one at a time. */
  public long partBytes() {
    return Math.max(SMALLEST_PART, budget.bytes() / (4L * workers.threads()));
  }

  /** A claim that lasts until the operator's rows have been {@link #consume}d. */
  public synchronized Claim claim() {
    Claim claim = Claim.ofOperator(budget);
    claims.add(claim);
    return claim;
  }

  /** Starts an input, has it read, and then lets go of what its operators hold. */
  public <T> T consume(Supplier<Flow> input, Function<Flow, T> reader) {
    int first = claimCount();
    Flow flow = input.get();
    int end = claimCount();
    T result = reader.apply(flow);
    close(claims, first, end);
    return result;
  }

  /** All rows of an input, for an operator that will sort or index them. */
  public KeptRows hold(Schema schema, Supplier<Flow> input) {
    return consume(input, flow -> KeptRows.toWorkOn(schema, flow, claim(), workers));
  }

  /** All rows of an input that several operators read, until the query ends. */
  public KeptRows share(Schema schema, Supplier<Flow> input) {
    Claim claim = Claim.ofOperator(budget);
    synchronized (this) {
      ofSharedResults.add(claim);
    }
    return consume(input, flow -> KeptRows.toReread(schema, flow, claim, workers));
  }

  private synchronized int claimCount() {
    return claims.size();
  }

  private synchronized void close(List<Claim> among, int from, int to) {
    among.subList(from, to).forEach(Claim::close);
    among.subList(from, to).clear();
  }

  @Override
  public synchronized void close() {
    close(claims, 0, claims.size());
    close(ofSharedResults, 0, ofSharedResults.size());
  }
}
