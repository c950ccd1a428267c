package dev.millrace.engine.local;

import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Split;
import dev.millrace.engine.local.filter.Filtering;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.flow.Morsel;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.optimize.SelectedColumns;
import dev.millrace.engine.local.spill.KeptRows;
import java.util.List;

/** Starts flows from sources. */
final class Scans {
  private Scans() {}

  /** The terms over the scan's rows that pass the condition, less some that fail a filter. */
  static Flow read(
      Plan.Scan scan, Term condition, List<KeyFilter> filters, List<Term> terms, Workers workers) {
    SelectedColumns columns = (SelectedColumns) scan.source();
    Filtering filtering = new Filtering(filters, condition, terms);
    if (columns.source() instanceof MemorySource memory) {
      // Its splits are its batches, and one of them may hold everything.
      return filtering.apply(KeptRows.flowOf(memory.kept(), columns.positions()).bundled(workers));
    }
    List<Term> hints = Terms.conjuncts(condition);
    hints.removeIf(Fallibility::canFail);
    filters.forEach(filter -> hints.addAll(filter.bounds(scan.schema())));
    List<Split> splits =
        columns.splits(new ScanRequest(ScanRequest.all(scan.schema()).columns(), hints));
    return new Flow(
            splits.stream()
                .map(split -> new Morsel(split.estimatedBytes(), () -> filtering.open(split)))
                .toList())
        .bundled(workers);
  }
}
