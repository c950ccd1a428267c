package dev.millrace.engine.local.spill;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.KeptBatch;
import dev.millrace.api.batch.Vector;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Divides one operator's rows into parts on disk, each small enough for one thread to hold. */
public final class Division {
  private static final int FEWEST_PARTS = 8;

  /** More would make the pieces on disk small. A part that is still too large is divided again. */
  private static final int MOST_PARTS = 64;

  private static final long LARGEST_CHUNK = 16 << 20;

  private final Workers workers;
  private final long partBytes;
  private final Claim file;

  public Division(Holdings holdings) {
    this.workers = holdings.workers();
    this.partBytes = holdings.partBytes();
    this.file = holdings.claim();
  }

  /** An operator at work on one part of each of its inputs. */
  @FunctionalInterface
  public interface Operator {
    Flow apply(List<KeptRows> parts, Workers oneThread);
  }

  /**
   * Runs an operator for which only rows with equal keys need to meet. Of several inputs, it must
   * hold only the smallest. The rows of one key are never divided, however many they are.
   */
  public Flow byKeys(List<KeptRows> inputs, List<KeyHash> keys, Operator operator) {
    if (keys.get(0).isEmpty()) {
      return operator.apply(inputs, workers);
    }
    return divide(inputs, keys, operator, 0);
  }

  private Flow divide(List<KeptRows> inputs, List<KeyHash> keys, Operator operator, int depth) {
    int count = partsFor(leastCost(inputs));
    List<List<KeptRows>> divided = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      KeyHash hash = keys.get(input);
      divided.add(split(inputs.get(input), count, rows -> hash.parts(rows, count, depth)));
    }
    List<Flow> flows = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      int own = index;
      List<KeptRows> parts = divided.stream().map(all -> all.get(own)).toList();
      if (!fits(leastCost(parts)) && rows(parts) < rows(inputs)) {
        flows.add(divide(parts, keys, operator, depth + 1));
      } else if (rows(parts) > 0) {
        flows.add(later(parts, operator));
      }
    }
    return Flow.concat(flows);
  }

  public boolean fits(long cost) {
    return cost <= partBytes;
  }

  /** With room to spare, as parts come out uneven. */
  public int partsFor(long cost) {
    return (int) Math.max(FEWEST_PARTS, Math.min(MOST_PARTS, 2 * cost / partBytes));
  }

  /** Each part keeps the order of its rows. The input cannot be read afterwards. */
  public List<KeptRows> split(KeptRows input, int count, Function<Batch, int[]> partOfRow) {
    List<List<KeptBatch>> chunks = chunks(input);
    List<List<Piece>> pieces =
        workers.map(
            chunks.size(),
            chunk -> {
              Batch rows =
                  workers
                      .oneThread()
                      .concatenate(
                          input.schema(), chunks.get(chunk).stream().map(KeptBatch::read).toList());
              return write(rows, partOfRow.apply(rows), count);
            });
    if (input.claim() != file) {
      input.claim().close();
    }
    Map<Integer, List<Piece>> byPart =
        pieces.stream().flatMap(List::stream).collect(Collectors.groupingBy(Piece::part));
    return IntStream.range(0, count)
        .mapToObj(part -> byPart.getOrDefault(part, List.of()))
        .map(
            own ->
                new KeptRows(
                    input.schema(),
                    own.stream().map(Piece::rows).toList(),
                    own.stream().mapToLong(Piece::bytes).sum(),
                    file))
        .toList();
  }

  /** The operator's rows for one part, which are made when their turn comes. */
  public Flow later(List<KeptRows> parts, Operator operator) {
    return new Flow(
        List.of(
            new Morsel(
                parts.stream().mapToLong(KeptRows::bytes).sum(),
                () ->
                    operator
                        .apply(parts, workers.oneThread())
                        .map(() -> Division::detached)
                        .read())));
  }

  private record Piece(int part, KeptBatch rows, long bytes) {}

  private List<Piece> write(Batch rows, int[] partOfRow, int count) {
    int[] starts = new int[count + 2];
    int[] arranged = Vectors.arrange(partOfRow, starts);
    List<Piece> pieces = new ArrayList<>();
    for (int part = 0; part < count; part++) {
      for (int from = starts[part]; from < starts[part + 1]; from += Vectors.BATCH_ROWS) {
        int[] own =
            Arrays.copyOfRange(
                arranged, from, Math.min(starts[part + 1], from + Vectors.BATCH_ROWS));
        Batch piece = rows.take(own, own.length);
        pieces.add(new Piece(part, file.write(piece), Footprint.of(piece)));
      }
    }
    return pieces;
  }

  /** Runs of batches that are divided together, so that each part's share is worth writing. */
  private List<List<KeptBatch>> chunks(KeptRows input) {
    double rowBytes = (double) input.cost() / Math.max(1, input.rows());
    List<List<KeptBatch>> chunks = new ArrayList<>();
    double filled = Double.POSITIVE_INFINITY;
    for (KeptBatch batch : input.batches()) {
      if (filled >= Math.min(LARGEST_CHUNK, partBytes / 2)) {
        chunks.add(new ArrayList<>());
        filled = 0;
      }
      chunks.get(chunks.size() - 1).add(batch);
      filled += rowBytes * batch.rows();
    }
    return chunks;
  }

  /** A few rows that point into a part's text would keep all of it in the heap. */
  private static Batch detached(Batch batch) {
    return new Batch(
        batch.rows(),
        batch.columns().stream()
            .<Vector>map(
                column ->
                    column instanceof DictionaryVector coded
                            && coded.dictionary().size() > coded.size()
                        ? BytesVector.flatten(coded)
                        : column)
            .toList());
  }

  private static long leastCost(List<KeptRows> inputs) {
    return inputs.stream().mapToLong(KeptRows::cost).min().orElseThrow();
  }

  private static long rows(List<KeptRows> inputs) {
    return inputs.stream().mapToLong(KeptRows::rows).sum();
  }
}
