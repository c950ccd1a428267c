package dev.millrace.runtime.source;

import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.jdbc.CursorTable;
import dev.millrace.runtime.source.jdbc.Extract;
import dev.millrace.runtime.source.text.BadRow;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source pinned to what it holds now. */
public sealed interface OpenSource {
  /** All rows. The first call may read data to decide the schema. */
  Source all();

  /** A Delta table, or a dataset. */
  record Table(String name, TableVersion version) implements OpenSource {
    @Override
    public Source all() {
      return version.read(name);
    }
  }

  /** Rows that have no versions and are read afresh in each run, as from a database. */
  record Query(Supplier<Source> rows) implements OpenSource {
    @Override
    public Source all() {
      return rows.get();
    }
  }

  /** A database's rows, of which a cursor column tells the new ones. */
  record Cursor(Supplier<CursorTable> table) implements OpenSource {
    @Override
    public Source all() {
      return table.get().since(null, Extract.Identity.VALUES).source();
    }
  }

  /** A set of files, which has only been listed so far. */
  non-sealed interface FileSet extends OpenSource {
    /** By relative path. */
    List<SourceFile> files();

    /** The most new files that one build should take. */
    int maxFiles();

    /**
     * Decides how to read some of the files, which may be none when there is an earlier decision.
     *
     * @param earlier the decision under which this source's other files were read. Types may widen,
     *     and columns are added. A value that would turn a column into text fails the read
     */
    Reading read(List<SourceFile> files, @Nullable String earlier);

    /**
     * {@code sha256:} and the hash of the file's content, the same whether it is plain or packed.
     */
    String contentHash(SourceFile file);

    /** As {@link #contentHash}, of the bytes as they are stored. */
    String storedHash(SourceFile file);
  }

  /**
   * One file, with its path relative to the source's folder, or just its name when the source is
   * that file.
   *
   * @param stamp changes whenever the content may have. While it stays, so does the content's hash
   */
  record SourceFile(String relativePath, Location.Entry entry, String stamp) {}

  /**
   * Rows, and the decision behind them as JSON that the build record keeps.
   *
   * @param retyped the columns whose earlier values are now read otherwise than as a wider type
   * @param badRows the rows that {@code source} leaves out under the option {@code badRows}
   */
  record Reading(Source source, String decision, List<String> retyped, Source badRows) {
    public static Source noBadRows(String alias) {
      return new MemorySource(alias, BadRow.COLUMNS, List.of());
    }
  }
}
