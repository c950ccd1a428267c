package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.KeySpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.check.Frames;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@link WriteMode#MERGE}: each key keeps the row of its latest change. */
final class Merge {
  private Merge() {}

  /** {@code log} has the key and order of earlier deletions. */
  static Revision revise(
      Changes changes, @Nullable Frame existing, @Nullable Frame log, FrameEngine engine) {
    KeySpec keys = changes.keys();
    String order = keys.orderBy();
    Schema schema = changes.schemaOnceAppliedTo(existing);
    Frame latest =
        order == null
            ? changes.rows()
            : Changes.firstOfEach(changes.rows(), keys.columns(), col(order).desc());
    latest = Frames.conform(latest, schema.plus(List.of(new Field(Changes.DELETES, Type.BOOLEAN))));
    Expr deletes = col(Changes.DELETES);
    Expr sameKey = Frames.sameValues(changes.keyFields());
    if (order != null && log != null) {
      Expr deletedAt = col(Frames.hidden(order));
      latest =
          latest.join(
              Frames.hide(log),
              sameKey.and(deletedAt.gt(col(order)).or(deletedAt.eq(col(order)).and(not(deletes)))),
              JoinType.ANTI);
    }
    if (existing != null) {
      // A change that leaves its row as it is rewrites no file, so readers stay incremental.
      Expr superseded = not(deletes).and(Frames.sameValues(schema.fields()));
      superseded =
          order == null ? superseded : superseded.or(col(Frames.hidden(order)).gt(col(order)));
      latest =
          engine.retain(
              latest.join(
                  Frames.hide(Frames.conform(existing, schema)),
                  sameKey.and(superseded),
                  JoinType.ANTI));
    }
    Frame deletions =
        order == null || keys.deleteWhen() == null
            ? null
            : Frames.select(
                latest.filter(deletes),
                Stream.concat(keys.columns().stream(), Stream.of(order)).toList());
    return Revision.replacing(
        Frames.select(latest, keys.columns()),
        latest.filter(not(deletes)).drop(Changes.DELETES),
        deletions == null
            ? null
            : Revision.adding(
                log == null ? deletions : Frames.matching(deletions, log, JoinType.ANTI)));
  }
}
