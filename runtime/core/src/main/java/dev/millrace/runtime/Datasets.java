package dev.millrace.runtime;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Optional;

/**
 * The stored datasets of a warehouse, as the chosen branch sees them. Reading opens no engine;
 * writing takes the writer's lock.
 */
public interface Datasets {
  /** By alias. */
  List<DatasetName> list();

  Optional<TableVersion> find(DatasetName dataset);

  /** Whether the chosen branch reads this dataset from main, as it has not built its own. */
  boolean isInherited(DatasetName dataset);

  /** The transform that last built this version, from its build record. */
  Optional<String> builtBy(DatasetName dataset, TableVersion version);

  /**
   * Stores rows as a dataset, in mode {@code OVERWRITE} or {@code APPEND}. It refuses to overwrite
   * rows that a transform has accumulated.
   */
  OutputResult store(Source rows, DatasetName dataset, WriteMode mode);

  /** Overwrites a dataset, whatever it holds. */
  OutputResult replace(Source rows, DatasetName dataset);

  /**
   * Deletes the rows that match, and returns how many. No run brings them back unasked, so a
   * derived dataset is refused.
   */
  long delete(DatasetName dataset, Expr predicate);

  /** Moves a dataset with its record, its state and its change log. */
  void rename(DatasetName dataset, DatasetName to);

  /** Deletes a dataset with all its versions, its state and its change log. */
  void drop(DatasetName dataset);

  /** Compacts small files, and returns the version afterwards. */
  long optimize(DatasetName dataset);

  /**
   * Deletes files that neither a version within Delta's retention nor a branch needs, and returns
   * how many.
   */
  long vacuum(DatasetName dataset);

  /**
   * Makes the build that a version belongs to the latest again, in all of its datasets, and returns
   * this one's new version.
   */
  long restore(DatasetName dataset, long version);

  List<String> branches();

  void deleteBranch(String branch);
}
