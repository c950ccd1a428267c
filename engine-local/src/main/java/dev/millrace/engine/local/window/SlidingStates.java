package dev.millrace.engine.local.window;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.group.Accumulator;
import dev.millrace.engine.local.group.CallInput;
import dev.millrace.engine.local.vector.Vectors;

/**
 * Aggregates frames in linear time, however wide they are, and never by subtracting. The rows are
 * cut into blocks so that each frame is a suffix of one block and a prefix of the next.
 */
final class SlidingStates {
  private final AggregateCall call;
  private final CallInput input;
  private final Workers workers;

  SlidingStates(AggregateCall call, CallInput input, Workers workers) {
    this.call = call;
    this.input = input;
    this.workers = workers;
  }

  /** One result for each frame. */
  Vector over(Batch rows, Frames frames) {
    int size = rows.rows();
    boolean[] startsBlock = new boolean[size + 1];
    Merges ofSuffixes = new Merges(frames.count());
    Merges ofPrefixes = new Merges(frames.count());
    int cut = 0;
    for (int frame = 0; frame < frames.count(); frame++) {
      int start = frames.start(frame);
      int end = frames.end(frame);
      if (start < end) {
        if (start >= cut) {
          cut = end;
          startsBlock[cut] = true;
        }
        ofSuffixes.add(start, frame);
        if (end > cut) {
          ofPrefixes.add(end - 1, frame);
        }
      }
    }
    Accumulator suffixes = accumulator(size);
    Accumulator prefixes = accumulator(ofPrefixes.count == 0 ? 0 : size);
    input.feed(
        rows,
        Vectors.range(0, size),
        (own, arguments) -> {
          suffixes.add(own, arguments);
          if (ofPrefixes.count > 0) {
            prefixes.add(own, arguments);
          }
        });
    Accumulator results = accumulator(frames.count());
    spread(suffixes, startsBlock, false);
    ofSuffixes.apply(suffixes, results);
    if (ofPrefixes.count > 0) {
      spread(prefixes, startsBlock, true);
      ofPrefixes.apply(prefixes, results);
    }
    return results.finish(frames.count());
  }

  /** Adds to each row's state those before it in its block, or else those after it. */
  private static void spread(Accumulator states, boolean[] startsBlock, boolean forwards) {
    int size = startsBlock.length - 1;
    Merges steps = new Merges(size);
    for (int i = 1; i < size; i++) {
      int row = forwards ? i : size - i;
      if (!startsBlock[row]) {
        steps.add(forwards ? row - 1 : row, forwards ? row : row - 1);
      }
    }
    steps.apply(states, states);
  }

  private Accumulator accumulator(int groups) {
    Accumulator accumulator = Accumulator.of(call, workers);
    accumulator.reserve(groups);
    return accumulator;
  }

  private static final class Merges {
    private final int[] from;
    private final int[] to;
    private int count;

    Merges(int capacity) {
      this.from = new int[capacity];
      this.to = new int[capacity];
    }

    void add(int source, int target) {
      from[count] = source;
      to[count++] = target;
    }

    void apply(Accumulator sources, Accumulator targets) {
      targets.merge(sources, from, to, count);
    }
  }
}
