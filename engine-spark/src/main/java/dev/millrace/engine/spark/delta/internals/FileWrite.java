package dev.millrace.engine.spark.delta.internals;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.spi.DataFile;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.delta.DeltaColumnMapping;
import org.apache.spark.sql.delta.actions.AddFile;

/** Writes files as Delta does, under the table's constraints. The layout can change once before. */
public final class FileWrite {
  private final TableSnapshot table;
  private final Transaction transaction;

  public FileWrite(TableSnapshot table) {
    this.table = table;
    this.transaction = new Transaction(table);
  }

  /** The layout that the files have, with the protocol and the physical names that Delta chose. */
  public Layout layout() {
    return new Layout(transaction.metadata(), transaction.protocol());
  }

  public void create(Layout first, boolean mapped) {
    transaction.updateMetadataForNewTable((mapped ? first.askingForMapping() : first).metadata);
  }

  /** {@code changed} comes from the table's layout, which may have been {@link Layout#mapped}. */
  public void change(Layout changed, boolean replacesColumns) {
    if (changed.isMapped() && !table.layout().isMapped()) {
      // Delta turns column mapping on only in a commit that keeps the schema. The protocol has no
      // such rule, so both steps are worked out here and committed as one.
      transaction.updateMetadata(
          DeltaColumnMapping.assignColumnIdAndPhysicalName(
              changed.metadata, table.layout().mapped().metadata, false, replacesColumns),
          true);
    } else if (replacesColumns) {
      transaction.updateMetadataForTableOverwrite(changed.metadata);
    } else {
      transaction.updateMetadata(changed.metadata, false);
    }
  }

  /** Gives the files that have rows. */
  public List<DataFile> write(Dataset<Row> rows) {
    return asJava(transaction.writeFiles(rows)).stream()
        .map(file -> FileActions.describe((AddFile) file))
        .toList();
  }

  /** The files that finished tasks wrote, empty ones too. */
  public List<DataFile> written() {
    return transaction.writtenFiles().stream().map(FileActions::describe).toList();
  }
}
