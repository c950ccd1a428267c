package dev.millrace.runtime.deliver;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.sink.Holding;
import dev.millrace.runtime.sink.Receipt;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.store.DataFiles;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Optional;

/** What a sink must send, as decided from what its target holds. */
sealed interface Shipment {
  String reason();

  /** The target has the rows. */
  record None(String reason) implements Shipment {}

  /** All rows. */
  record Whole(String reason) implements Shipment {}

  /** The difference between the files that went and those that came since the last delivery. */
  record Changes(String reason, List<DataFile> went, List<DataFile> came) implements Shipment {}

  /** {@code receipt} is the one that delivering {@code table} would leave. */
  static Shipment decide(
      SinkSpec spec, Holding holding, TableVersion table, Receipt receipt, boolean forced) {
    if (holding instanceof Holding.Nothing) {
      return new Whole(spec.place() + " is not there yet");
    }
    if (!(holding instanceof Holding.Delivery delivery)
        || !delivery.receipt().isOfSameSink(receipt)) {
      if (spec.takesOver()) {
        return new Whole("it takes over " + spec.place());
      }
      throw new MillraceException(
          "%s, so it is left as it is. Choose another place, delete it, or give the sink 'takeOver: true'."
              .formatted(
                  holding instanceof Holding.Delivery other
                      ? "The sink '%s' of %s wrote %s"
                          .formatted(
                              other.receipt().sink(),
                              other.receipt().warehouse().equals(receipt.warehouse())
                                  ? other.receipt().dataset()
                                  : "another warehouse",
                              spec.place())
                      : "This sink did not write what is in " + spec.place()));
    }
    Receipt last = delivery.receipt();
    if (forced) {
      return new Whole("it was asked for");
    }
    if (!delivery.intact()) {
      return new Whole(spec.place() + " does not hold what was delivered");
    }
    if (!last.schema().equals(receipt.schema()) || !last.keys().equals(receipt.keys())) {
      return new Whole("the columns or the keys changed");
    }
    return last.table().equals(receipt.table())
        ? since(last, table, receipt)
        : new Whole(receipt.dataset() + " is a new table");
  }

  private static Shipment since(Receipt last, TableVersion table, Receipt receipt) {
    None current =
        new None("version " + last.version() + " of " + receipt.dataset() + " was delivered");
    if (last.files().equals(receipt.files())) {
      return current;
    }
    String changed = receipt.dataset() + " changed after version " + last.version();
    Optional<List<DataFile>> delivered =
        table
            .at(last.version())
            .map(TableVersion::files)
            .filter(files -> FileDigest.of(files).toString().equals(last.files()));
    if (delivered.isEmpty()) {
      return new Whole(changed + ", which its log no longer has");
    }
    if (table
        .commitsAfter(last.version())
        .filter(commits -> commits.stream().noneMatch(TableCommit::changesData))
        .isPresent()) {
      return current;
    }
    if (receipt.keys().isEmpty()) {
      return new Whole(changed);
    }
    List<DataFile> went = DataFiles.minus(delivered.get(), table.files());
    return went.stream().allMatch(table::isReadable)
        ? new Changes(changed, went, DataFiles.minus(table.files(), delivered.get()))
        : new Whole(changed + ", whose files were vacuumed");
  }
}
