package dev.millrace.examples.tpch.bench;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.source.SourceSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The local engine, for timing one operation on rows that are already in memory. */
final class LocalFrames implements AutoCloseable {
  private final Millrace millrace = Millrace.builder().build();
  private final Engine<?> engine =
      millrace.engines().providers().stream()
          .filter(provider -> provider.name().equals("local"))
          .findFirst()
          .orElseThrow()
          .open(EngineRequest.defaults());

  /** Opens a file or folder afresh, with no options. */
  Frame open(Path path) {
    return frame(millrace.sources().open("input", SourceSpec.of(path.toString())).all());
  }

  Frame frame(Source source) {
    return Frame.of(source.name(), new Plan.Scan(source), engine::rows);
  }

  /** Computes all of a frame's rows. */
  MemorySource compute(Frame frame) {
    return new MemorySource("result", frame.schema(), engine.rows(frame.plan()).toList());
  }

  /** The digest of the numeric columns. */
  static Digest numbers(MemorySource rows) {
    Schema schema = rows.schema();
    List<Integer> numeric =
        IntStream.range(0, schema.size())
            .filter(column -> schema.type(column).kind().isNumeric())
            .boxed()
            .toList();
    return Digest.of(
        BatchReader.of(rows.batches().stream().map(batch -> batch.select(numeric)).toList()));
  }

  @Override
  public void close() {
    engine.close();
    millrace.close();
  }
}
