package dev.millrace.runtime;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.PlanRequest;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.run.PinnedData;
import java.util.List;
import java.util.Optional;

/**
 * Answers the planner's questions from a request's pins, so that what planning reads is not read
 * again.
 */
record PinnedCatalog(PinnedData pins) implements PlanRequest.Catalog {
  @Override
  public List<DatasetName> datasets() {
    return pins.warehouse().list();
  }

  @Override
  public boolean exists(DatasetName dataset) {
    try {
      return pins.state(dataset).table() != null;
    } catch (MillraceException e) {
      // It is there but cannot be read, which fails the transform that reads it.
      return true;
    }
  }

  @Override
  public Optional<DatasetName> datasetWithId(String id) {
    return pins.warehouse().findById(id);
  }

  @Override
  public Optional<String> obstacle(DatasetName dataset) {
    return pins.warehouse().store().obstacle(dataset);
  }

  @Override
  public Optional<Schema> schema(Step reader, Binding binding) {
    try {
      Optional<PinnedInput.Progress> resumed = pins.resumed(reader, binding);
      if (resumed.isPresent()) {
        return Optional.of(resumed.get().added().schema());
      }
      Optional<PinnedInput> input =
          binding instanceof Binding.FromSource source
              ? Optional.of(pins.source(source.alias(), source.spec()))
              : binding instanceof Binding.FromDataset stored
                  ? pins.dataset(stored.dataset())
                  : Optional.empty();
      return input.map(pinned -> pinned.all().schema());
    } catch (MillraceException e) {
      return Optional.empty();
    }
  }
}
