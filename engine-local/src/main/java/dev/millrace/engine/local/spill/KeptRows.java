package dev.millrace.engine.local.spill;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.KeptBatch;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/**
 * Rows in order, either all in the heap or all in the file of their claim.
 *
 * @param bytes what they take in the heap
 */
public record KeptRows(Schema schema, List<KeptBatch> batches, long bytes, Claim claim) {

  /** Reads a flow for an operator that will sort or index the rows. */
  static KeptRows toWorkOn(Schema schema, Flow flow, Claim claim, Workers workers) {
    return read(schema, flow, claim, Footprint::atWork, workers);
  }

  /** Reads a flow whose rows will only be read again. */
  public static KeptRows toReread(Schema schema, Flow flow, Claim claim, Workers workers) {
    return read(schema, flow, claim, (bytes, rows) -> bytes, workers);
  }

  private static KeptRows read(
      Schema schema, Flow flow, Claim claim, LongBinaryOperator cost, Workers workers) {
    AtomicLong total = new AtomicLong();
    List<KeptBatch> kept =
        flow.toList(
            workers,
            batch -> {
              long bytes = Footprint.of(batch);
              total.addAndGet(bytes);
              return claim.grow(cost.applyAsLong(bytes, batch.rows()))
                  ? new KeptBatch.InHeap(batch)
                  : claim.write(batch);
            });
    if (claim.isRefused()) {
      kept.replaceAll(
          batch -> batch instanceof KeptBatch.InHeap ? claim.write(batch.read()) : batch);
      claim.release();
    }
    return new KeptRows(schema, kept, total.get(), claim);
  }

  public static Flow flowOf(List<KeptBatch> batches, List<Integer> columns) {
    List<Flow> flows = new ArrayList<>();
    for (KeptBatch batch : batches) {
      flows.add(
          batch instanceof KeptBatch.InHeap
              ? Flow.of(List.of(batch.read(columns)))
              : new Flow(
                  List.of(
                      new Morsel(
                          (long) batch.rows() * Math.max(1, columns.size()) * Long.BYTES,
                          () -> Flow.of(List.of(batch.read(columns))).read()))));
    }
    return Flow.concat(flows);
  }

  public boolean isSpilled() {
    return claim.isRefused();
  }

  public long rows() {
    return batches.stream().mapToLong(KeptBatch::rows).sum();
  }

  /** The heap that an operator needs for them. */
  public long cost() {
    return Footprint.atWork(bytes, rows());
  }

  public Flow flow() {
    return flowOf(batches, IntStream.range(0, schema.size()).boxed().toList());
  }

  public Batch toBatch(Workers workers) {
    return workers.concatenate(schema, batches.stream().map(KeptBatch::read).toList());
  }

  public MemorySource toSource(String name) {
    return MemorySource.ofKept(name, schema, batches);
  }
}
