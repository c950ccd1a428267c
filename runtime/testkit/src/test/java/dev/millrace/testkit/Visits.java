package dev.millrace.testkit;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Emitter;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.OnFailure;
import dev.millrace.api.OnSuccess;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import java.util.List;

/** The pipeline that the kit's own tests run. */
@Pipeline(name = "visits")
final class Visits {
  @Transform
  @Incremental(semanticVersion = 1)
  @Output("visits/long")
  Frame longVisits(
      @Input("raw_visits") Frame added,
      @Param(value = "seconds", defaultValue = "10") int seconds) {
    return added.filter(col("seconds").ge(seconds));
  }

  @Transform
  Frame perPage(@Input("visits/long") Frame visits) {
    return visits
        .groupBy("page")
        .agg(count().as("visits"))
        .orderBy(col("visits").desc(), col("page"));
  }

  @Transform
  @Output("pages/popular")
  Frame popular(@Input(transform = "perPage") Frame pages) {
    return pages.filter(col("visits").gt(1));
  }

  @Transform
  @Incremental(semanticVersion = 1)
  void archive(
      @Input("raw_visits") Frame added,
      @Output(value = "visits/archive", mode = WriteMode.APPEND) Emitter<Frame> archive) {
    archive.emit(added.filter(col("page").eq("home")));
    archive.emit(added.filter(col("page").ne("home")));
  }

  @Checks("longVisits")
  List<Check> visitChecks() {
    return List.of(Check.notNull("page"));
  }

  @OnSuccess("popular")
  void announce(TransformContext context) {
    context.log("popular pages are ready");
  }

  @OnFailure
  void alert(TransformContext context) {
    context.log(context.name() + " needs attention");
  }
}
