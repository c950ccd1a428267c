package dev.millrace.runtime.run;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.OutputResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Adds up the builds in which one run takes a transform's backlog. */
final class Pieces {
  private List<OutputResult> outputs = List.of();
  private List<CheckResult> checks = List.of();
  private boolean isEmpty = true;

  void add(List<OutputResult> written, List<CheckResult> judged) {
    outputs = outputsWith(written);
    checks = checksWith(judged);
    isEmpty = false;
  }

  boolean isEmpty() {
    return isEmpty;
  }

  List<OutputResult> outputsWith(List<OutputResult> more) {
    Map<DatasetName, OutputResult> all = new LinkedHashMap<>();
    Stream.concat(outputs.stream(), more.stream())
        .forEach(
            output ->
                all.merge(
                    output.dataset(),
                    output,
                    (earlier, later) ->
                        new OutputResult(
                            later.dataset(),
                            later.version(),
                            earlier.rows() + later.rows(),
                            later.schema())));
    return List.copyOf(all.values());
  }

  /** Each build's failed checks stay in the result, since their counts are of that build's rows. */
  List<CheckResult> checksWith(List<CheckResult> more) {
    return Stream.concat(checks.stream().filter(check -> !check.passed()), more.stream()).toList();
  }
}
