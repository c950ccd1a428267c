package dev.millrace.runtime.model;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.MemoryOutsider;
import dev.millrace.runtime.store.MemoryStore;
import java.util.List;

/** A project's warehouse, with a writer that knows nothing of Millrace. */
interface Storage {
  DatasetStore main();

  Millrace.Builder configure(Millrace.Builder builder);

  /** The store is main's or a branch's. */
  void insert(DatasetStore store, DatasetName dataset, List<Object> row);

  void deleteKey(DatasetStore store, DatasetName dataset, long key);

  /** Tables in memory, which the local engine writes. */
  record InMemory(MemoryStore main) implements Storage {
    InMemory() {
      this(new MemoryStore());
    }

    @Override
    public Millrace.Builder configure(Millrace.Builder builder) {
      return builder.inMemory(main).engine("local");
    }

    @Override
    public void insert(DatasetStore store, DatasetName dataset, List<Object> row) {
      new MemoryOutsider(store, dataset).insert(row);
    }

    @Override
    public void deleteKey(DatasetStore store, DatasetName dataset, long key) {
      new MemoryOutsider(store, dataset).delete(row -> row.get(1).equals(key));
    }
  }
}
